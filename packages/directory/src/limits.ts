const KIB = 1024
const MIB = 1024 * KIB

/** What a directory may hold. A file's size is that of its text in UTF-8, however it was saved. */
export const LIMITS = Object.freeze({
  instructionsBytes: 32 * KIB,
  promptBytes: 16 * KIB,
  settingsBytes: 128 * KIB,
  olderFormBytes: 16 * KIB,
  skillBytes: MIB,
  codeBytes: MIB,
  stickerBytes: 2 * MIB,
  stickerListBytes: MIB,
  /** All skills together, and all builtins together. */
  totalBytes: 64 * MIB,
  loreBytes: 2 * MIB,
  loreTotalBytes: 16 * MIB,
  /** The card in a CHARX, unpacked. */
  cardBytes: 16 * MIB,
  frontMatterBytes: 32 * KIB,
  frontMatterLines: 1000,
  /** Files and folders, not counting what is inside hidden folders. */
  entries: 20_000,
  folderDepth: 16,
  skills: 5000,
  builtins: 500,
  /** Of each kind: scripts, schedules, MCP servers, hosts, permissions. */
  declarations: 200,
  aclCharacters: MIB,
  aclDepth: 64,
  aclErrors: 20,
})

/** A limit as people say it. */
export function formatSize(bytes: number): string {
  return bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`
}
