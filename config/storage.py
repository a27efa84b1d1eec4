from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hashes the imports between ES modules too, so that every file can be cached for good."""

    support_js_module_import_aggregation = True
