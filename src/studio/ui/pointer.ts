/** A pointer that moves no further than this between down and up has clicked. */
export const CLICK_PIXELS = 4;
