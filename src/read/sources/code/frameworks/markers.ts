import type { Marker } from '../languages/types.ts';

/** Matches a text in which every one of the markers matches somewhere. */
export function allOf(...markers: Marker[]): Marker {
  return { test: (text) => markers.every((marker) => marker.test(text)) };
}

export function anyOf(...markers: Marker[]): Marker {
  return { test: (text) => markers.some((marker) => marker.test(text)) };
}
