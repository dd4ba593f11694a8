import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useRef, useState } from 'react'
import { clearLedger, downloadLedger } from './api.ts'
import type { Translate } from './messages.ts'
import type { Act } from './useLedger.ts'

/** The confirmation is inline because Escape in a modal would close Settings too. */
export function LedgerActions({ t, act }: { t: Translate; act: Act }) {
  const [confirming, setConfirming] = useState(false)
  const actions = useRef<HTMLDivElement>(null)

  function clear(): void {
    actions.current?.focus()
    setConfirming(false)
    act(clearLedger())
  }

  return (
    <div className="actions" ref={actions} tabIndex={-1}>
      <div className="buttons">
        <h3>{t('failures')}</h3>
        <Button size="sm" variant="outline" onClick={() => act(downloadLedger('json'))}>
          {t('exportJson')}
        </Button>
        <Button size="sm" variant="outline" onClick={() => act(downloadLedger('csv'))}>
          {t('exportCsv')}
        </Button>
        <Button size="sm" variant="outline" aria-expanded={confirming} onClick={() => setConfirming(!confirming)}>
          {t(confirming ? 'cancel' : 'clear')}
        </Button>
      </div>
      {confirming && (
        <div className="buttons confirmation">
          <span role="status">{t('clearQuestion')}</span>
          <Button size="sm" variant="outline" className="danger" onClick={clear}>
            {t('clearConfirm')}
          </Button>
        </div>
      )}
    </div>
  )
}
