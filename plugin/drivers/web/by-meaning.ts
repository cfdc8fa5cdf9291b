// What a step does with its element, which decides what a bare string means (see in-page/meanings.ts).

export type Purpose =
  | 'click'
  | 'point'
  | 'enter'
  | 'tick'
  | 'select'
  | 'upload'
  | 'read'
  | 'phrase'
  | 'anything'
  | 'container'
  | 'part'
  | 'frame';
