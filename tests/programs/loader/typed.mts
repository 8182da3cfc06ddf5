interface Point {
  x: number;
}
export const line = (point: Point): string => `${point.x} ${new Error().stack!.match(/ts:(\d+)/)![1]}`;
