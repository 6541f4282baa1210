export type Encoding = 'o200k' | 'cl100k';
export type Count = (text: string) => number;
/** A counter that remembers its texts, since most are the same on both sides. */
export declare function openCounter(encoding: Encoding): Promise<Count>;
export declare function countText(text: string): Promise<number>;
