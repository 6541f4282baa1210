/** The user's files, by their paths from the root. Nothing here can replace what one holds. */
export interface Disk {
  has(file: string): boolean;
  /** Empty for a file that does not exist. */
  read(file: string): Promise<string>;
  /** Makes the file if need be. All of the text is written, or none. */
  append(file: string, text: string): Promise<void>;
}
