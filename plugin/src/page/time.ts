import type { Translate } from './messages.ts'

export function formatTime(t: Translate, timestamp: string): string {
  return new Date(timestamp).toLocaleString(t('language'), {
    month: 'short',
    day: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  })
}

/** A bare date parses as UTC midnight, which is the day before in western time zones. */
export function formatDay(t: Translate, day: string): string {
  return new Date(day).toLocaleDateString(t('language'), { month: 'short', day: 'numeric', timeZone: 'UTC' })
}
