"""The operator's list of rooms. It never shows `state`, which holds the seed and every hand."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Report, Room
from games.report_admin import ReportAdmin
from games.services import rooms
from games.wording.names import names_at

admin.site.register(Report, ReportAdmin)


@admin.register(Room)
class RoomAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("code", "phase", "rules", "seats", "waiting", "active_at")
    fields = readonly_fields = (*list_display, "players", "created_at", "closed_at")
    list_filter = ("waiting", ("closed_at", admin.EmptyFieldListFilter))
    search_fields = ("code", "players__name", "players__alias", "players__user__username")
    search_help_text = "A room’s code, or the name of someone in it."
    ordering = ("-active_at",)
    actions = ("close",)

    def phase(self, room: Room) -> str:
        return room.table.phase if room.state else "closed"

    def rules(self, room: Room) -> str:
        return room.table.rules.name.key if room.state else ""

    def seats(self, room: Room) -> str:
        if not room.state:
            return ""
        names = names_at(room.table)
        return ", ".join(names[seat.id] for seat in room.table.occupied)

    @admin.action(description="Close selected rooms", permissions=["close"])
    def close(self, request: HttpRequest, chosen: QuerySet[Room]) -> None:
        closed = [room for room in chosen if rooms.close(room.code)]
        for room in closed:
            self.log_change(request, room, "Closed.")
        self.message_user(request, f"Rooms closed: {len(closed)}.")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter on the state would give it away a guess at a time.
        return lookup.startswith(("waiting", "closed_at"))

    def has_close_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    # Only the services may write a room: saving this form would put back an old state.
    def has_change_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Room | None = None) -> bool:
        return False
