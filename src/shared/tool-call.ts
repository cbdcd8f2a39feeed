/** One use of a tool by an agent, in terms that hold for every engine. */
export interface ToolCall {
  kind: 'edit' | 'read' | 'shell' | 'network' | 'other';
  /** The engine's own name for the tool. */
  tool: string;
  /** The files that it edits or reads, as absolute paths. */
  paths: string[];
  /** The shell line, or the address of a network call. */
  command?: string;
  /** The folder in which the shell line starts, where the engine tells. */
  cwd?: string;
  /** The file's text after the edit, where that is known. */
  content?: string;
  /** The edit replaces a passage, and so keeps what others have changed since the agent read the file. */
  inPlace?: boolean;
  /** The engine told of it only after it had happened. */
  late?: boolean;
}
