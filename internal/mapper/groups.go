package mapper

import "slices"

// keepGroupsTogether places the rest of a group where some of it has gone, even
// against the profile: the 입사일 beside a former employer's 퇴사일 is not today's.
func (m *mapper) keepGroupsTogether() {
	parents := map[string]string{}
	for _, f := range m.facts {
		parents[f.name] = f.parent
	}
	type stay struct{ group, block string }
	stays := map[stay]bool{}
	for _, t := range m.targets {
		for _, key := range t.keys() {
			stays[stay{parents[key], t.block()}] = true
		}
	}
	for _, f := range m.facts {
		if f.parent == "" || m.used[f.name] || !m.isOccasional(f) {
			continue
		}
		for _, t := range m.targets {
			if t.isChoice() || t.Row != nil || t.party != nil || !stays[stay{f.parent, t.block()}] || m.likeness(t.label.main, t.context, f) < sameWording ||
				slices.ContainsFunc(t.keys(), func(key string) bool { return parents[key] != "" }) {
				continue
			}
			t.doubt()
			m.propose(t, m.shaped(f, t.label.main, t), likely, m.Language.Format("%s stands with the rest of its group", "%s: 같은 묶음의 값이 이 자리에 있음", f.name))
			break
		}
	}
}
