/** How the horizontal axis reads. */
export interface Axis {
  format(x: number): string;
  /** The places that get a label. */
  ticks: number[];
  /** Each point is a bucket of its own, not a moment in a running figure. */
  buckets: boolean;
}

const MOST_BUCKET_TICKS = 4;

/** Labels stand at even steps back from the newest bucket. */
export function bucketAxis(places: number[], format: Axis['format']): Axis {
  const step = Math.ceil(places.length / MOST_BUCKET_TICKS);
  return { buckets: true, format, ticks: places.filter((_, index) => (places.length - 1 - index) % step === 0) };
}

/** A line may be held past `last`, but no label names a later time, and no two read the same. */
export function runningAxis(first: number, last: number, format: Axis['format']): Axis {
  const ticks = [first, (first + last) / 2, last];
  return {
    buckets: false,
    format: (at) => format(Math.min(at, last)),
    ticks: ticks.filter((at, index) => ticks.findIndex((other) => format(other) === format(at)) === index),
  };
}
