import type { Translate } from './messages.ts'
import type { Trend } from './overview.ts'
import { formatDay } from './time.ts'

/** Mid tones, which read on both themes. */
const COLOURS = ['#5686fe', '#f5a524', '#2dbd9b', '#b07cf0', '#ef6f8b', '#4cb8e0', '#9bb43c', '#979da6']

export function TrendChart({ t, trend }: { t: Translate; trend: Trend }) {
  const series = trend.tools.map((tool, rank) => ({ tool, background: COLOURS[rank % COLOURS.length] }))

  return (
    <figure className="trend" aria-label={t('trend')}>
      <figcaption>
        {t('trend')}
        <span className="quiet">{t('trendTotal', { total: trend.total })}</span>
        <ul className="legend">
          {series.map(({ tool, background }) => (
            <li key={tool}>
              <i style={{ background }} />
              {tool}
            </li>
          ))}
        </ul>
      </figcaption>
      <div className="days">
        {trend.days.map(({ day, total, byTool }) => {
          const parts = series.filter(({ tool }) => Object.hasOwn(byTool, tool))
          const breakdown = parts.map(({ tool }) => `${tool} ${byTool[tool]}`).join(', ')
          const label = `${formatDay(t, day)}: ${breakdown || total}`
          return (
            <div key={day} className="day" role="img" aria-label={label} title={label}>
              {total > 0 && (
                <div className="bar" data-total={total} style={{ height: `${(100 * total) / trend.max}%` }}>
                  {parts.map(({ tool, background }) => (
                    <i key={tool} style={{ background, flexGrow: byTool[tool] }} />
                  ))}
                </div>
              )}
              <time dateTime={day}>{formatDay(t, day)}</time>
            </div>
          )
        })}
      </div>
    </figure>
  )
}
