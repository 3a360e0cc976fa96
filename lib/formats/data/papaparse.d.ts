/** The part of Papa Parse that is used; the package has no types of its own. */
declare const Papa: {
  parse(text: string, options: {
    delimiter: string;
    newline: string;
    fastMode?: boolean;
    preview?: number;
    step?(row: { data: string[]; meta: { cursor: number } }): void;
  }): { data: string[][] };
};
export default Papa;
