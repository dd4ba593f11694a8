import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useRef } from 'react'
import { deleteBucket, setMuted } from './api.ts'
import { BucketRow } from './BucketRow.tsx'
import type { Translate } from './messages.ts'
import type { Bucket, Overview } from './overview.ts'
import type { Act } from './useLedger.ts'

interface BucketTableProps {
  t: Translate
  overview: Overview
  act: Act
  onShowMore(): void
}

export function BucketTable({ t, overview: { buckets, total }, act, onShowMore }: BucketTableProps) {
  const table = useRef<HTMLTableElement>(null)
  if (total === 0) return <p className="empty quiet">{t('noMatch')}</p>

  function remove(bucket: Bucket): void {
    // The focused button is about to go, and the keyboard would start again outside the dialog.
    table.current?.focus({ preventScroll: true })
    act(deleteBucket(bucket))
  }

  return (
    <>
      <table ref={table} tabIndex={-1}>
        <thead>
          <tr>
            <th>{t('signature')}</th>
            <th className="number">{t('count')}</th>
            <th className="number">{t('recent')}</th>
            <th className="time">{t('lastSeen')}</th>
            <th className="action">{t('reminders')}</th>
          </tr>
        </thead>
        <tbody>
          {buckets.map((bucket) => (
            <BucketRow
              key={`${bucket.workspace}\0${bucket.signature}`}
              t={t}
              bucket={bucket}
              onMute={(muted) => act(setMuted(bucket, muted))}
              onDelete={() => remove(bucket)}
            />
          ))}
        </tbody>
      </table>
      {buckets.length < total && (
        <div className="buttons">
          <span className="quiet">{t('showing', { shown: buckets.length, total })}</span>
          <Button size="sm" variant="outline" onClick={onShowMore}>
            {t('showMore')}
          </Button>
        </div>
      )}
    </>
  )
}
