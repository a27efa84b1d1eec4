// Tells the server where the day starts, for today's stranger and for badges that count days.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `time_zone=${timeZone}; path=/; samesite=lax`;
