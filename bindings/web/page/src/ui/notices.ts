// What the page has to say apart from any one screen.

import { signal } from "@preact/signals";

interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

/** Banners, which stay until they are dismissed. */
export const notices = signal<Notice[]>([]);

export function notify(text: string, action?: Notice["action"]) {
  if (!notices.peek().some((notice) => notice.text === text)) notices.value = [...notices.peek(), { text, action }];
}

export function dismiss(text: string) {
  notices.value = notices.peek().filter((notice) => notice.text !== text);
}

/** The latest words for a screen reader. Each has an element of its own, so a repeated one is spoken again. */
export const announcements = signal<{ id: number; text: string }[]>([]);

export function announce(text: string) {
  const earlier = announcements.peek().slice(-4);
  announcements.value = [...earlier, { id: (earlier.at(-1)?.id ?? 0) + 1, text }];
}
