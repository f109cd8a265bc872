package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

// keepGroupsTogether places the rest of a group where some of it has gone, even
// against the profile: the 입사일 beside a former employer's 퇴사일 is not today's.
func (m *mapper) keepGroupsTogether() {
	parents := map[string]string{}
	for _, f := range m.facts {
		parents[f.name] = f.parent
	}
	type stay struct {
		group string
		block block
	}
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

// groupsAsLists returns each group that was gathered for this form as a list of
// one item, since a table of rows may want just that one; and like groups as one list.
func (m *mapper) groupsAsLists() []*list {
	var lists []*list
	byKey := map[string]*list{}
	for _, f := range m.facts {
		if f.parent == "" || f.path.Has(profileGroups...) || f.owner != nil && m.parties.isStanding(f.owner) {
			continue
		}
		l := byKey[f.parent]
		if l == nil {
			l = &list{key: f.parent, name: m.read(lastStep(f.parent)).main, isGroup: true}
			l.items = []*item{{list: l, key: f.parent}}
			lists, byKey[f.parent] = append(lists, l), l
		}
		l.items[0].facts = append(l.items[0].facts, f)
	}
	keyed := m.likeGroups(lists)
	return append(slices.DeleteFunc(lists, func(l *list) bool { return len(l.items[0].facts) < 3 }), keyed...)
}

func lastStep(key string) string {
	steps := form.SplitKey(key)
	return steps[len(steps)-1].Name
}

// likeGroups makes a list of neighbouring groups that have the same keys, as
// 변경 전 and 변경 후 do. Each item holds its group's name, to select its row by.
func (m *mapper) likeGroups(groups []*list) []*list {
	var lists []*list
	for len(groups) > 1 {
		first, n := groups[0].items[0], 1
		for n < len(groups) && first.sharesKeys(groups[n].items[0]) {
			n++
		}
		if n > 1 {
			l := &list{key: groups[0].key, isKeyed: true}
			for _, group := range groups[:n] {
				name := lastStep(group.key)
				caption := &fact{expr: formula.Literal(name), text: name, shape: korean.ShapeText, isCaption: true}
				l.items = append(l.items, &item{list: l, key: group.key, facts: append(slices.Clip(group.items[0].facts), caption)})
			}
			lists = append(lists, l)
		}
		groups = groups[n:]
	}
	return lists
}

func (it *item) sharesKeys(other *item) bool {
	shared := len(slices.DeleteFunc(slices.Clone(it.facts), func(f *fact) bool { return other.field(f.key.text) == nil }))
	return shared > 1 && 3*shared >= 2*min(len(it.facts), len(other.facts))
}
