import { useEffect, useReducer, useState } from 'react'
import { fetchOverview } from './api.ts'
import type { Filter, Overview } from './overview.ts'

/** A held connection would use one of the browser's six to DSH, so the page polls. */
const POLL_MS = 2000

/** Runs a request on the user's behalf, and shows its effect or its failure. */
export type Act = (request: Promise<unknown>) => void

export function useLedger(filter: Filter) {
  const [overview, setOverview] = useState<Overview>()
  const [loadError, setLoadError] = useState<unknown>()
  const [actionError, setActionError] = useState<unknown>()
  const [revision, reload] = useReducer((n: number) => n + 1, 0)

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision restarts the poll at once
  useEffect(() => {
    let current = true
    async function poll(): Promise<void> {
      while (current) {
        if (!document.hidden) await load()
        await new Promise((resume) => setTimeout(resume, POLL_MS))
      }
    }
    async function load(): Promise<void> {
      try {
        const answer = await fetchOverview(filter)
        if (!current) return
        setOverview(answer)
        setLoadError(undefined)
      } catch (error) {
        if (current) setLoadError(error)
      }
    }
    void poll()
    return () => {
      current = false
    }
  }, [filter, revision])

  const act: Act = (request) => {
    setActionError(undefined)
    request.then(reload, setActionError)
  }
  return { overview, loadError, actionError, act }
}
