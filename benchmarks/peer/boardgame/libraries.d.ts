// Left untyped, so that `make lint` need not install them.
declare module "bgio-postgres";
declare module "boardgame.io/core";
declare module "boardgame.io/server";
