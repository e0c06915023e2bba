import { type RefObject, useEffect, useRef, useState } from "react";

/** Browsers cap an element's height, so longer content scrolls to scale. */
const MAX_HEIGHT = 8_000_000;

export interface LongScroll {
  /** The height to give the scrolled element. */
  readonly height: number;
  /** How far into the content the view begins. */
  readonly offset: number;
  /** What to add to a place in the content to get its place in the scrolled element. */
  readonly shift: number;
  readonly scrollTo: (offset: number) => void;
}

/** Vertical scrolling through content of any height. The wheel and `scrollTo` stay exact to the pixel. */
export function useLongScroll(ref: RefObject<HTMLElement | null>, content: number, view: number): LongScroll {
  const height = Math.min(content, MAX_HEIGHT);
  const range = Math.max(content - view, 0);
  const scale = content > height ? range / (height - view) : 1;
  const [place, setPlace] = useState({ offset: 0, scrollTop: 0 });
  const latest = useRef(place);

  const settle = (offset: number, scrollTop: number): void => setPlace((latest.current = { offset, scrollTop }));
  const scrollTo = (wanted: number): void => {
    const element = ref.current!;
    const offset = Math.min(Math.max(wanted, 0), range);
    element.scrollTo({ top: offset / scale });
    settle(offset, element.scrollTop);
  };

  useEffect(() => {
    const element = ref.current!;
    const listening = new AbortController();
    const onScroll = (): void => {
      const { scrollTop } = element;
      if (scrollTop === latest.current.scrollTop) return;
      const isAtEnd = scrollTop >= height - view - 1;
      settle(isAtEnd && scale > 1 ? range : scrollTop * scale, scrollTop);
    };
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      element.scrollBy({ left: event.deltaX });
      scrollTo(latest.current.offset + event.deltaY);
    };
    element.addEventListener("scroll", onScroll, { signal: listening.signal });
    if (scale > 1) element.addEventListener("wheel", onWheel, { signal: listening.signal, passive: false });
    return (): void => listening.abort();
  });

  return { height, offset: place.offset, shift: place.scrollTop - place.offset, scrollTo };
}
