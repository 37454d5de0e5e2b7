import { message } from '@koishijs/client'
import { h, ref } from 'vue'
import { textsOf } from '../shared/texts'
import { saveFile } from './bytes'
import { fetchFile } from './parts'

/** Hands a file or a folder to the browser, and says meanwhile how far it has come. */
export async function download(agent: string, path: string): Promise<void> {
  const percent = ref(0)
  const words = () => textsOf('transfer')('downloading', { path, percent: percent.value })
  const notice = message({ message: h(() => h('span', words())), duration: 0 })
  try {
    const file = await fetchFile(agent, path, (share) => (percent.value = Math.floor(100 * share)))
    saveFile(file)
  } finally {
    notice.close()
  }
}
