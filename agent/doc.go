// Package agent is a loop in which a language model uses tools, asks before it
// acts, and corrects itself.
//
// The loop is a step function over a [State] that survives a trip through JSON:
//
//	           ┌───────────────────────────────────────┐
//	           ▼                                       │
//	start ─► reason ─► approve ─► act ─► reflect ──────┘
//	           │          ▲  │     │ │
//	           │          └──│─────┘ │     (further calls of the same turn)
//	           ▼             ▼       ▼
//	          done: an answer, a refusal, a limit, a cycle
//
// Each [Loop.Step] makes at most one request to the model or one call of a
// tool. [Loop.Run] takes steps until the run ends. A server may instead store
// the state after each step, leave it for days while it is [State.Awaiting] a
// person, and go on in another process after [State.Decide].
//
// Only a [Policy], an [Approver] or Decide lets a call run. Nothing that the
// model, a document or a tool says can.
//
// A state holds the user's real values, and should be stored as such. Tokens
// are put in their place, request by request, by the guarded model of package llm.
package agent
