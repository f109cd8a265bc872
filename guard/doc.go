// Package guard finds Korean personal data in text before it leaves, and
// scams in text that arrives. It needs neither a model nor a network.
//
// Start with [Outgoing], which gives a [Verdict] on a message, or with [Scan]
// and [Mask] for the findings alone. [Incoming] judges a received message.
// [Review] adds a second opinion, such as a model's. A [Vault] swaps values for
// tokens on the way to a model, and back.
//
// The work is done in two tiers. [Suspect] lets ordinary text through in one
// pass without allocating; the rules read what it stops at. Time is linear in
// the length of the text, and everything but a [Stream] is safe for concurrent
// use.
//
// The names of types and risks, the JSON fields and a stored vault stay
// compatible. What the rules find improves between releases.
package guard
