export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
    [key: string]: Json;
}
/** Keys and indexes that lead to a value. */
export type Path = (string | number)[];
export declare function isObject(value: unknown): value is JsonObject;
/** The path as a JSON Pointer, for use as a key. */
export declare function pointer(path: Readonly<Path>): string;
