// What a page says when its socket is in trouble.

export const TROUBLES = {
  lost: gettext("Connection lost. Reconnecting…"),
  blocked: gettext(
    "The site is up, but the game cannot connect. This network may be blocking WebSockets: try mobile data or another Wi-Fi network.",
  ),
};
