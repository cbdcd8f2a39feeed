import type { RefCallback } from 'react';

/** A ref that tells when its element comes into sight. */
export function whenInSight(tell: () => void): RefCallback<HTMLElement> {
  return (element) => {
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && tell());
    if (element) observer.observe(element);
    return () => observer.disconnect();
  };
}
