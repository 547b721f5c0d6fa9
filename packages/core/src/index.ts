export { simulatedFeed, type SimulatedFeedOptions } from './feeds/simulated-feed.js';
export { Simulation, type SimulationOptions } from './feeds/simulation.js';
export { Timeline, type Playhead, type TimelineOptions } from './feeds/timeline.js';
export type { ForecastOptions } from './forecast/options.js';
export type { Progress } from './work/options.js';
export type {
  Breakdown,
  DayForecast,
  Forecast,
  JobForecast,
  MachineForecast,
  StepForecast,
  TargetForecast,
  Warning,
} from './forecast/result.js';
export type { AgvForecast, LineForecast, LineShares, OrderForecast } from './forecast/logistics-result.js';
export type { Difference, Differences, Measure } from './forecast/scenarios/differences.js';
export type { Change, Scenario } from './forecast/scenarios/schema.js';
export type { Duration } from './model/duration-schema.js';
export { InputError, type Problem } from './model/input-error.js';
export { LIMITS } from './model/limits.js';
export { designOf, parseModel } from './model/parse-model.js';
export { registerRule, type CustomRule, type DispatchRule, type WaitingJob } from './model/rules.js';
export type { Design, Model, ModelInput } from './model/schema.js';
export { usualSteps } from './model/usual-steps.js';
export type { TimeUnit } from './model/time.js';
export type { Estimate } from './stats/estimate.js';
export type { Drift, MachineDrift } from './twin/drift.js';
export type { TwinEvent } from './twin/events.js';
export { Fault, type FaultKind } from './twin/fault.js';
export type { History, PastFailure, PastOperation } from './twin/history.js';
export type { Oee } from './twin/oee.js';
export { parseState } from './twin/parse-state.js';
export type { AgvState, JobState, JobStatus, MachineState, State, StateInput } from './twin/state.js';
export type { TrackRecord } from './twin/track-record.js';
export { Twin } from './twin/twin.js';
export { findBottleneck, type BottleneckOptions, type BottleneckResult } from './workers/bottleneck.js';
export { compare, type CompareOptions, type Comparison } from './workers/compare.js';
export { forecast } from './workers/forecast.js';
export type { Plan } from './planner/result.js';
export { plan } from './workers/plan.js';
export { planQueues, type QueuePlan, type QueuePlanOptions } from './workers/plan-queues.js';
export type { Additions, Extension } from './planner/addition-search.js';
export type { Added } from './planner/additions.js';
export type { Costs } from './planner/costs.js';
export type { PlanOptions, PlanProgress } from './planner/options.js';
export type { Trial } from './planner/trials.js';
export type { Allocation } from './model/lines/schema.js';
export { resultTables } from './workers/result-tables.js';
export { setWorkerUrl } from './workers/pool.js';
/** @internal */
export { localThreads, setExecutor } from './workers/pool.js';
/** @internal */
export { customRules } from './model/rules.js';
export { backtest, type Backtest, type BacktestOptions } from './workers/backtest.js';
export { learn, type Learned, type LearnOptions } from './workers/learn.js';
export type { LogSummary } from './backtest/learner.js';
export type { Score, ScoredJob } from './backtest/score.js';
export { readSamples, type ReadSamplesOptions, type Samples } from './import/samples.js';
export * from './fitting/index.js';
export * from './import/files/index.js';
export * from './import/logs/index.js';
export * from './import/tables/index.js';
export { checkVdevs, forecastVdevs, openVdevs, runVdevs } from './workers/vdevs/functions.js';
export type { VdevsRun, VdevsStatus } from './workers/vdevs/run.js';
export {
  registerDevice,
  type Command,
  type DeviceAnswer,
  type DeviceHandler,
} from './vdevs/devices/device.js';
export type { Diagnostic } from './vdevs/language/diagnostics.js';
export type { Value } from './vdevs/language/types.js';
export { VDEVS_LIMITS } from './vdevs/limits.js';
export type { Geometry, Pose } from './vdevs/motion/motion.js';
export type { OpenOptions, PlayOptions, SourceOptions, VdevsForecastOptions } from './vdevs/options.js';
export { registerFunction } from './vdevs/registry.js';
export type { MemberActivity } from './vdevs/runtime/activity.js';
export type { Checkpoint } from './vdevs/runtime/checkpoint-schema.js';
export type { DeviceMode, LoggedCall } from './vdevs/runtime/devices.js';
export type { Outline, OutlineNode } from './vdevs/runtime/outline.js';
export type { BlockResult, VdevsResult } from './vdevs/runtime/result.js';
export type { BlockForecast, VdevsForecast } from './vdevs/summary.js';
export { Mapper, type Mapped, type MapperState } from './live/mapper.js';
export type { MappingInput } from './live/mapping-schema.js';
export type { Message, News } from './live/message.js';
