// What the page uses of @koishijs/client. That package ships source in place of typings, which
// does not pass a strict check, so tsconfig.json points here.
import type { ElMessage } from 'element-plus'
import type { Component, MaybeRefOrGetter, Ref } from 'vue'
import type { Composer } from 'vue-i18n'
import type { Router } from 'vue-router'

export interface Context {
  effect(start: () => () => void): void
  addEventListener<Name extends keyof WindowEventMap>(
    type: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ): void
  page(options: {
    path: string
    name: MaybeRefOrGetter<string>
    icon: string
    order: number
    authority: number
    component: Component
  }): void
  slot(options: { type: string; component: Component; order: number }): void
}

/** The console's pages, by the first part of their paths. */
export const activities: Record<string, { authority: number } | undefined>
export const global: { uiPath: string }
export const icons: { register(name: string, icon: Component): void }
export const message: typeof ElMessage
export const root: { $i18n: { i18n: { global: Composer } } }
export const router: Router
/** Null while the connection is broken. */
export const socket: Ref<object | null>

/** What the server's data services have sent. */
export const store: {
  user?: object | null
  config?: object | null
  sandbox?: object | null
}

/** With `original`, the stored settings, which can be written. */
export function useConfig(original?: boolean): Ref<{ locale?: string }>

/** Gives nothing while the socket is closed. */
export function send(type: string, ...args: unknown[]): Promise<unknown> | undefined
export function receive<Body>(type: string, listener: (body: Body) => void): void
