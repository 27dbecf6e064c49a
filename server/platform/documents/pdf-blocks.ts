import {
  endPart,
  facts,
  heading,
  keyFigure,
  makeRoom,
  newPage,
  paragraph,
  space,
  startLetter,
} from './pdf-layout.ts';
import { bars, centredImage, centredQr, centredText, cutLine, signatures } from './pdf-shapes.ts';
import { fittedTable, table } from './pdf-table.ts';

/** All that a PDF is made of. Each takes the canvas, and then only data that can be sent to a thread. */
export const BLOCKS = {
  bars,
  centredImage,
  centredQr,
  centredText,
  cutLine,
  endPart,
  facts,
  fittedTable,
  heading,
  keyFigure,
  makeRoom,
  newPage,
  paragraph,
  signatures,
  space,
  startLetter,
  table,
};

export type Block = [name: keyof typeof BLOCKS, ...data: unknown[]];
