import { StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Translate } from './messages.ts'
import type { Overview, Problem } from './overview.ts'
import { formatTime } from './time.ts'

const HEADINGS = {
  asWritten: 'policyInForce',
  lastGoodConfig: 'policyRejected',
  lastGood: 'policyRejected',
  lastGoodLessDeleted: 'policyRejected',
  lastGoodFilesAlone: 'policyPartial',
  validLayers: 'policyPartial',
} as const

/** The policy in force and where the ledger is kept. Whatever is wrong with either shows without a click. */
export function StatusCard({ t, overview }: { t: Translate; overview: Overview }) {
  const { policy, storage, storageProblem, path } = overview
  const needsAttention = policy.problems.length > 0 || !policy.recording || storage === 'memory'
  const state = needsAttention ? 'warning' : 'done'

  return (
    <div className="status">
      <details>
        <summary>
          <StateDot state={policy.rejected ? 'error' : state} size={8} />
          <strong>{t(HEADINGS[policy.inForce])}</strong>
          <code>{policy.digest}</code>
          <span className="quiet">{t('loadedAt', { time: formatTime(t, policy.loadedAt) })}</span>
          <span className="quiet storage">{t(storage === 'sqlite' ? 'onDisk' : 'inMemory')}</span>
        </summary>
        <dl>
          <dt>{t('builtinRules')}</dt>
          <dd>{t('builtinCounts', policy.counts)}</dd>
          <dt>{t('userRules')}</dt>
          <dd>{t('userCounts', policy.counts)}</dd>
          <dt>{t('secretPatterns')}</dt>
          <dd>{policy.counts.redact}</dd>
          <dt>{t('files')}</dt>
          <dd>{policy.files.length > 0 ? <code>{policy.files.join('\n')}</code> : t('noFiles')}</dd>
          <dt>{t('ledgerFile')}</dt>
          <dd>{storage === 'sqlite' ? <code>{path}</code> : t('inMemory')}</dd>
        </dl>
      </details>
      <div role="status">
        {policy.problems.map((problem) => (
          <ProblemNote key={JSON.stringify(problem)} problem={problem} />
        ))}
        {!policy.recording && <p className="problem">{t('notRecording')}</p>}
        {storageProblem && <p className="problem">{t('inMemoryWarning', { reason: storageProblem })}</p>}
      </div>
    </div>
  )
}

function ProblemNote({ problem: { severity, message, help, file, line } }: { problem: Problem }) {
  return (
    <div className="problem" data-severity={severity}>
      {file && <code>{line === null ? file : `${file}:${line}`}</code>}
      <p>{message}</p>
      {help && <p className="quiet">{help}</p>}
    </div>
  )
}
