// What /service-worker.js defines before it imports these scripts: see server/views/worker.py.

declare const worker: ServiceWorkerGlobalScope;

declare const site: {
  name: string;
  home: string;
  icon: string;
  /** For a push that cannot be read. */
  news: string;
  /** Changes with the offline page, and so has the browser install the worker again. */
  version: string;
  cache: string;
  offlinePage: string;
  offlineFiles: string[];
  noticeSettings: string;
  subscribe: string;
};
