package agent

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path"
	"slices"
)

// ErrStaleDecision is a decision on anything but the call that awaits one.
var ErrStaleDecision = errors.New("agent: the decision is not for the call that awaits one")

// An Approver puts a call to a person. It may be used by several runs at once.
type Approver interface {
	// Approve waits for the answer, and returns [Call.Approve] or [Call.Refuse].
	Approve(ctx context.Context, run string, call Call, tool Tool) (Decision, error)
}

// A Decision lets one call run with exactly its arguments, or ends the run.
type Decision struct {
	// Digest is that of the call that was shown to whoever decided.
	Digest   string `json:"digest"`
	Approved bool   `json:"approved"`
	// By names who decided, and Reason why they refused.
	By     string `json:"by,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Digest identifies the call: its run and place there, its tool and its
// arguments, however they are spaced or escaped.
func (c Call) Digest() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %s", c.Key, c.Tool, canonical(c.Arguments)))
	return hex.EncodeToString(sum[:])
}

// Approve returns the decision that lets c run.
func (c Call) Approve(by string) Decision {
	return Decision{Digest: c.Digest(), Approved: true, By: by}
}

// Refuse returns the decision that skips c and ends its run.
func (c Call) Refuse(by, reason string) Decision {
	return Decision{Digest: c.Digest(), By: by, Reason: reason}
}

// Awaiting returns the call that waits for a person, if one does.
func (s State) Awaiting() (Call, bool) {
	if call := s.next(); call != nil && s.Phase == PhaseApprove {
		return *call, true
	}
	return Call{}, false
}

// Decide answers the call that is awaiting. The next step records the decision
// and carries it out.
func (s State) Decide(d Decision) (State, error) {
	if call, ok := s.Awaiting(); !ok || call.Digest() != d.Digest {
		return s, ErrStaleDecision
	}
	s = s.clone()
	s.next().Decision, s.Phase = &d, PhaseAct
	return s, nil
}

// A Policy is the user's standing decisions. The zero value asks about every call.
type Policy struct {
	// Allow and Deny hold names of tools, or patterns such as "wiki_*". Deny wins.
	Allow, Deny []string
	// AllowReadOnly lets tools that change nothing run unasked. An outside
	// tool's word for that is not taken.
	AllowReadOnly bool
}

// Denies reports whether the tool is neither to be offered nor run.
func (p Policy) Denies(tool string) bool { return matches(p.Deny, tool) }

// allows reports whether a call may run unasked. Personal values never leave
// for an outside tool that way, since a document's text may have asked for it.
func (p Policy) allows(tool Tool, call Call) bool {
	if tool.Outside {
		return !call.Personal && matches(p.Allow, tool.Name)
	}
	return tool.Unasked || p.AllowReadOnly && tool.ReadOnly || matches(p.Allow, tool.Name)
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // a bad pattern matches nothing
		return matched
	})
}

func (st *step) approve(ctx context.Context) error {
	call := st.next()
	tool, err := st.tool(call.Tool)
	if err != nil {
		st.observe(call, "", err)
		st.advance()
		return nil
	}
	decision := call.Refuse("", "there is no one to ask")
	if st.loop.Approver != nil {
		if decision, err = st.loop.Approver.Approve(ctx, st.ID, *call, tool); err != nil {
			return err
		}
	}
	st.State, err = st.Decide(decision)
	return err
}
