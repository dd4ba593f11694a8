import { Input } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Translate } from './messages.ts'
import type { Filter, Overview } from './overview.ts'

interface FiltersProps {
  t: Translate
  overview: Overview
  filter: Filter
  onChange(filter: Filter): void
}

export function Filters({ t, overview, filter, onChange }: FiltersProps) {
  return (
    <div className="filters">
      <Input
        type="search"
        aria-label={t('search')}
        placeholder={t('search')}
        value={filter.text}
        onChange={(event) => onChange({ ...filter, text: event.target.value })}
      />
      <Choice
        label={t('workspace')}
        anyLabel={t('allWorkspaces')}
        options={overview.workspaces}
        value={filter.workspace}
        onChange={(workspace) => onChange({ ...filter, workspace })}
      />
      <Choice
        label={t('tool')}
        anyLabel={t('allTools')}
        options={overview.tools}
        value={filter.tool}
        onChange={(tool) => onChange({ ...filter, tool })}
      />
    </div>
  )
}

interface ChoiceProps {
  label: string
  anyLabel: string
  options: string[]
  value: string
  onChange(value: string): void
}

function Choice({ label, anyLabel, options, value, onChange }: ChoiceProps) {
  // The chosen value stays on the list after its last bucket is deleted, because it still filters.
  const choices = [...new Set(['', ...options, value])]
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice || anyLabel}
        </option>
      ))}
    </select>
  )
}
