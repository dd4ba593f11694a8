import { useState } from 'react'
import { messageOf } from '../errors.ts'
import { PluginOff } from './api.ts'
import { BucketTable } from './BucketTable.tsx'
import { Filters } from './Filters.tsx'
import { LedgerActions } from './LedgerActions.tsx'
import type { Translate } from './messages.ts'
import type { Filter } from './overview.ts'
import { StatusCard } from './StatusCard.tsx'
import { TrendChart } from './TrendChart.tsx'
import { useLedger } from './useLedger.ts'

const ROWS_AT_A_TIME = 50

export function LedgerPage({ t }: { t: Translate }) {
  const [filter, setFilter] = useState<Filter>({ workspace: '', tool: '', text: '', limit: ROWS_AT_A_TIME })
  const { overview, loadError, actionError, act } = useLedger(filter)
  const showMore = () => setFilter({ ...filter, limit: filter.limit + ROWS_AT_A_TIME })

  return (
    <section className="dsh-policy" aria-label={t('title')}>
      <h2>{t('title')}</h2>
      <p className="quiet">{t('intro')}</p>
      <Alert t={t} message="loadFailed" error={loadError} />
      <Alert t={t} message="actionFailed" error={actionError} />
      {overview ? (
        <>
          <StatusCard t={t} overview={overview} />
          <LedgerActions t={t} act={act} />
          {overview.tools.length === 0 ? (
            <div className="empty">
              <h3>{t('emptyTitle')}</h3>
              <p className="quiet">{t('emptyHelp')}</p>
            </div>
          ) : (
            <>
              <Filters t={t} overview={overview} filter={filter} onChange={setFilter} />
              <TrendChart t={t} trend={overview.trend} />
              <BucketTable t={t} overview={overview} act={act} onShowMore={showMore} />
            </>
          )}
        </>
      ) : (
        !loadError && <p className="quiet">{t('loading')}</p>
      )}
    </section>
  )
}

function Alert({ t, message, error }: { t: Translate; message: 'loadFailed' | 'actionFailed'; error: unknown }) {
  if (!error) return null
  return <p role="alert">{t(message, { reason: error instanceof PluginOff ? t('pluginOff') : messageOf(error) })}</p>
}
