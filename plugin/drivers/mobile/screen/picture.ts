// Pictures of the screen: finding one in another, cutting a part out, painting over.
import { PNG } from 'pngjs';
import { overlapOf, type Box } from './node';

/** The mean difference of a colour channel, of 255, that still counts as the same. */
const TOLERANCE = 6;
const MOST_PLACES = 10;
const SAMPLES = 256;
const PAINT = Buffer.from([255, 0, 255, 255]);

/** Where `part` is on `whole`, at the same size, in pixels. */
export function findPicture(whole: PNG, part: PNG): Box[] {
  const { width, height } = part;
  const opaque = Array.from({ length: width * height }, (_, pixel) => pixel).filter(
    (pixel) => part.data[pixel * 4 + 3]! > 127,
  );
  const shade = (pixel: number) => part.data[pixel * 4]! + part.data[pixel * 4 + 1]! + part.data[pixel * 4 + 2]!;
  const median = opaque.map(shade).sort((a, b) => a - b)[opaque.length >> 1] ?? 0;
  // What stands out from the background rules a place out soonest, and a blank area cannot pass for it.
  const marked = opaque.filter((pixel) => Math.abs(shade(pixel) - median) > 6 * TOLERANCE);
  const thinned = (pixels: number[]) => pixels.filter((_, index) => index % Math.ceil(pixels.length / SAMPLES) === 0);
  const probes = [thinned(marked), thinned(opaque), marked, opaque].map((pixels) => ({
    own: pixels.map((pixel) => pixel * 4),
    offsets: pixels.map((pixel) => (Math.floor(pixel / width) * whole.width + (pixel % width)) * 4),
  }));
  const isAt = (start: number) =>
    probes.every(({ own, offsets }) => {
      let room = own.length * 3 * TOLERANCE;
      for (let index = 0; index < own.length && room >= 0; index++) {
        const [there, here] = [start + offsets[index]!, own[index]!];
        for (let channel = 0; channel < 3; channel++)
          room -= Math.abs(whole.data[there + channel]! - part.data[here + channel]!);
      }
      return room >= 0;
    });

  const places: Box[] = [];
  for (let y = 0; y + height <= whole.height && opaque.length > 0; y++) {
    for (let x = 0; x + width <= whole.width && places.length < MOST_PLACES; x++) {
      const isKnown = places.some((place) => Math.abs(place.x - x) < width && Math.abs(place.y - y) < height);
      if (!isKnown && isAt((y * whole.width + x) * 4)) places.push({ x, y, width, height });
    }
  }
  return places;
}

/** A box of the screen, in the picture's pixels: iOS counts in points. */
export function scaled({ x, y, width, height }: Box, factor: number): Box {
  const [left, top, wide, high] = [x, y, width, height].map((length) => Math.round(length * factor));
  return { x: left!, y: top!, width: wide!, height: high! };
}

export function cutOut(whole: PNG, { x, y, width, height }: Box): PNG {
  const part = new PNG({ width, height });
  PNG.bitblt(whole, part, x, y, width, height, 0, 0);
  return part;
}

/** `boxes` are on `screen`, of which `picture` is a PNG. */
export function paintedOver(picture: Buffer, boxes: Box[], screen: Box): Buffer {
  const png = PNG.sync.read(picture);
  for (const box of boxes) {
    const { x, y, width, height } = overlapOf(scaled(box, png.width / screen.width), {
      x: 0,
      y: 0,
      width: png.width,
      height: png.height,
    });
    for (let row = y; row < y + height && width > 0; row++)
      png.data.fill(PAINT, (row * png.width + x) * 4, (row * png.width + x + width) * 4);
  }
  return PNG.sync.write(png);
}
