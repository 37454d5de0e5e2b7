<template>
  <div ref="parent" class="editor" />
</template>

<script setup lang="ts">
import { indentWithTab } from '@codemirror/commands'
import { lintGutter, setDiagnostics } from '@codemirror/lint'
import { Compartment, EditorState, type Extension, Prec, Transaction } from '@codemirror/state'
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view'
import { basicSetup } from 'codemirror'
import { onBeforeUnmount, onMounted, ref, watch } from 'vue'
import { currentLocale } from '../shared/texts'
import { languageOf } from './languages'
import { changeBetween, lineAt, markLinesNotIn, type Problem, toMarks } from './marks'
import { ZH_CN_PHRASES } from './phrases'
import { theme } from './theme'

const props = defineProps<{
  modelValue: string
  /** Its extension picks the language. */
  path: string
  label: string
  readonly?: boolean
  problems?: Problem[]
  /** Another version, to show where this one differs. */
  comparedTo?: string
}>()
const emit = defineEmits<{ 'update:modelValue': [text: string]; submit: [] }>()

const parent = ref<HTMLElement>()
const settings = new Compartment()
let view: EditorView

function currentSettings(): Extension {
  return [
    languageOf(props.path),
    EditorState.readOnly.of(props.readonly),
    EditorView.contentAttributes.of({ 'aria-label': props.label }),
    currentLocale() === 'zh-CN' ? EditorState.phrases.of(ZH_CN_PHRASES) : [],
    props.comparedTo === undefined ? [] : markLinesNotIn(props.comparedTo),
  ]
}

function onUpdate({ docChanged, transactions, state }: ViewUpdate): void {
  const isOurs = transactions.some((it) => it.annotation(Transaction.remote))
  if (docChanged && !isOurs) emit('update:modelValue', state.doc.toString())
}

/** CodeMirror would paste any file as UTF-8. The view around the editor may take it instead. */
function declineFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false
}

function submit(): boolean {
  emit('submit')
  return true
}

function showText(text: string): void {
  const shown = view.state.doc.toString()
  if (shown === text) return
  view.dispatch({ changes: changeBetween(shown, text), annotations: Transaction.remote.of(true) })
}

function showProblems(): void {
  view.dispatch(setDiagnostics(view.state, toMarks(view.state.doc, props.problems ?? [])))
}

function goTo(line: number): void {
  const { from } = lineAt(view.state.doc, line)
  const effects = EditorView.scrollIntoView(from, { y: 'center' })
  view.dispatch({ selection: { anchor: from }, effects })
  view.focus()
}

onMounted(() => {
  const extensions = [
    basicSetup,
    theme,
    props.problems ? lintGutter() : [],
    EditorView.lineWrapping,
    Prec.high(keymap.of([indentWithTab, { key: 'Mod-Enter', run: submit }])),
    EditorView.updateListener.of(onUpdate),
    EditorView.domEventHandlers({ dragover: declineFiles, drop: declineFiles }),
    settings.of(currentSettings()),
  ]
  view = new EditorView({ parent: parent.value, doc: props.modelValue, extensions })
  showProblems()
})
onBeforeUnmount(() => view.destroy())

watch(() => props.modelValue, showText)
// By value: marks move with the typing, and the same problems again must not put them back.
watch(() => JSON.stringify(props.problems), showProblems)
watch([() => props.path, () => props.label, () => props.comparedTo, currentLocale], () =>
  view.dispatch({ effects: settings.reconfigure(currentSettings()) }),
)

defineExpose({ goTo })
</script>

<style scoped>
.editor {
  min-width: 0;
  min-height: 0;
  overflow: hidden;
}
</style>
