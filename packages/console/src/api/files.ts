import type {
  FileContent,
  FileListing,
  SaveOptions,
  SaveResult,
  TrashItem,
} from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export function listFiles({ agentdir, locale }: Call, agent: string): Promise<FileListing> {
  return agentdir.files.list(agent, locale)
}

export function readFile(
  { agentdir }: Call,
  agent: string,
  path: string,
): Promise<FileContent | undefined> {
  return agentdir.files.read(agent, path)
}

export function saveFile(
  { agentdir }: Call,
  agent: string,
  path: string,
  text: string,
  options: SaveOptions,
): Promise<SaveResult> {
  return agentdir.files.save(agent, path, text, options)
}

export function createFile(
  { agentdir }: Call,
  agent: string,
  path: string,
  text: string,
): Promise<FileContent> {
  return agentdir.files.create(agent, path, text)
}

export function createFolder({ agentdir }: Call, agent: string, path: string): Promise<void> {
  return agentdir.files.createFolder(agent, path)
}

export function renameFile(
  { agentdir }: Call,
  agent: string,
  from: string,
  to: string,
): Promise<void> {
  return agentdir.files.rename(agent, from, to)
}

export function removeFile({ agentdir }: Call, agent: string, path: string): Promise<TrashItem> {
  return agentdir.files.remove(agent, path)
}

export function removeAgent({ agentdir }: Call, agent: string): Promise<TrashItem> {
  return agentdir.files.removeAgent(agent)
}

export function listTrash({ agentdir }: Call): Promise<TrashItem[]> {
  return agentdir.files.trash()
}

export function restoreFromTrash({ agentdir }: Call, id: string): Promise<void> {
  return agentdir.files.restore(id)
}
