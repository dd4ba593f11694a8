import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { useState } from 'react'
import type { Translate } from './messages.ts'
import type { Bucket } from './overview.ts'
import { formatTime } from './time.ts'

interface BucketRowProps {
  t: Translate
  bucket: Bucket
  onMute(muted: boolean): void
  onDelete(): void
}

export function BucketRow({ t, bucket, onMute, onDelete }: BucketRowProps) {
  const [open, setOpen] = useState(false)
  const folder = bucket.workspace.split(/[\\/]/).at(-1)
  const tags = [t(bucket.kind), folder, bucket.resolved && t('resolved'), bucket.muted && t('muted')]

  return (
    <>
      <tr className="bucket" data-dimmed={bucket.muted || bucket.resolved}>
        <td>
          <button type="button" className="opener" aria-expanded={open} onClick={() => setOpen(!open)}>
            <code title={bucket.signature}>{bucket.signature}</code>
            <small>{tags.filter(Boolean).join(' · ')}</small>
          </button>
        </td>
        <td className="number">{bucket.count}</td>
        <td className="number">{bucket.recentCount}</td>
        <td className="time">{formatTime(t, bucket.lastSeen)}</td>
        <td className="action">
          <Button size="sm" variant="outline" onClick={() => onMute(!bucket.muted)}>
            {t(bucket.muted ? 'unmute' : 'mute')}
          </Button>
        </td>
      </tr>
      {open && (
        <tr>
          <td colSpan={5}>
            <BucketDetail t={t} bucket={bucket} onDelete={onDelete} />
          </td>
        </tr>
      )}
    </>
  )
}

function BucketDetail({ t, bucket, onDelete }: Omit<BucketRowProps, 'onMute'>) {
  return (
    <div className="detail">
      <dl>
        <dt>{t('advice')}</dt>
        <dd>{bucket.advice[t('language')] || '—'}</dd>
        <dt>{t('lastCall')}</dt>
        <dd>
          <code>{bucket.args || '—'}</code>
        </dd>
        <dt>{t('lastOutput')}</dt>
        <dd>
          <code>{bucket.detail || '—'}</code>
        </dd>
        <dt>{t('workspace')}</dt>
        <dd>
          <code>{bucket.workspace || '—'}</code>
        </dd>
      </dl>
      <div className="buttons">
        <span className="quiet">
          {t('history', { time: formatTime(t, bucket.firstSeen), reminders: bucket.remindersSent })}
        </span>
        <Button size="sm" variant="outline" className="danger" onClick={onDelete}>
          {t('delete')}
        </Button>
      </div>
    </div>
  )
}
