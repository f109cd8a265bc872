package mapper

import (
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/forest"
)

// A survey is what the matchers have made of the whole, as the rating needs to see it.
type survey struct {
	*mapper
	// candidates, keys and chances are by the index of their target. Keys are those of the best candidate.
	candidates [][]candidate
	keys       [][]string
	chances    map[int]float64

	given map[string]*given // by key
	// left are the facts that were gathered for this form and have found no place.
	left []*fact
	// gathered counts those with a place too, and leftLists the lists without one.
	gathered, leftLists int
	// profile is the position of the profile's last value.
	profile int
	// groups counts, by group of the data, its values and those with a place.
	groups map[string]*tally

	forms  map[int]*tally
	blocks map[block]*tally
	rows   map[row]*tally
	places map[string]int // how many targets each has
	// signers counts, for each target, the signatures filled before it in its form.
	signers []int
	// before and after are the nearest targets that hold a gathered value, or -1.
	before, after []int
	columns       map[listColumn]int
	castings      map[*role]forest.Cues
}

// A given is one value of the data, and the targets that want it.
type given struct {
	*fact
	position   int
	isStanding bool
	// uses are the targets that it is written to, and wanted its best confidence anywhere else.
	uses   []int
	wanted float64
}

// A tally counts targets or values: all, those that are answered or used, and
// those among them whose value was gathered for this form.
type tally struct{ all, answered, gathered int }

// share is that of the others that are answered. It tends to a half where there are few.
func (t *tally) share(isAnswered bool) float64 {
	return (float64(t.answered) - oneIf(isAnswered) + 0.5) / float64(max(t.all, 1))
}

// A row is a row of a list, or else the targets of a block under one wider label.
type row struct {
	block        block
	name         string
	index, added int
}

func (t *target) row() row {
	switch {
	case t.Row != nil:
		return row{name: t.Row.List, index: t.Row.Index, added: t.addedRow}
	case len(t.Groups) > 0:
		return row{block: t.block(), name: t.Groups[0]}
	}
	return row{block: t.block()}
}

type listColumn struct {
	frame   *frame
	list    *list
	column  string
	isTotal bool
}

func entryOf[K comparable](tallies map[K]*tally, key K) *tally {
	if tallies[key] == nil {
		tallies[key] = &tally{}
	}
	return tallies[key]
}

func (m *mapper) survey() *survey {
	n := len(m.targets)
	s := &survey{
		mapper: m, candidates: make([][]candidate, n), keys: make([][]string, n), chances: map[int]float64{},
		given: map[string]*given{}, groups: map[string]*tally{},
		forms: map[int]*tally{}, blocks: map[block]*tally{}, rows: map[row]*tally{}, places: map[string]int{},
		signers: make([]int, n), before: make([]int, n), after: make([]int, n), columns: map[listColumn]int{},
		castings: map[*role]forest.Cues{},
	}
	s.indexData()
	for i := range m.targets {
		s.count(i)
	}
	s.findNeighbours()
	s.findLeftovers()
	s.describeCastings()
	return s
}

func (s *survey) indexData() {
	add := func(f *fact, isStanding bool) {
		if f.expr.IsKey() {
			s.given[f.name] = &given{fact: f, isStanding: isStanding}
		}
	}
	for _, f := range s.facts {
		add(f, f.isStanding)
		for _, item := range f.items {
			add(item, f.isStanding)
		}
	}
	for _, l := range s.lists {
		for _, it := range l.items {
			for _, f := range it.facts {
				add(f, l.isStanding)
			}
		}
	}
	for position, fact := range s.data {
		if g := s.given[fact.Key]; g != nil {
			if g.position = position; g.fact.isStanding && g.owner != nil {
				s.profile = position
			}
		}
	}
}

func (s *survey) isWritten(i int) bool {
	return len(s.candidates[i]) > 0 && s.candidates[i][0].confidence >= form.LowConfidence
}

// value returns the first value that the i-th target's best candidate is made from, if any.
func (s *survey) value(i int) *given {
	if len(s.keys[i]) == 0 {
		return nil
	}
	return s.given[s.keys[i][0]]
}

// holdsGathered reports whether the i-th target is written with something that was
// gathered for this form, other than its date.
func (s *survey) holdsGathered(i int) bool {
	g := s.value(i)
	return s.isWritten(i) && g != nil && !g.isStanding && g.fact != s.signedOn
}

func (s *survey) count(i int) {
	t := s.targets[i]
	if s.candidates[i] = t.ranked(); len(s.candidates[i]) > 0 {
		s.keys[i], _ = s.candidates[i][0].expr.Encode()
	}
	isWritten := s.isWritten(i)
	for _, key := range s.keys[i] {
		if g := s.given[key]; g != nil && isWritten {
			g.uses = append(g.uses, i)
		} else if g != nil {
			g.wanted = max(g.wanted, s.candidates[i][0].proposed)
		}
	}
	s.places[t.At]++
	if i > 0 && s.targets[i-1].Form == t.Form {
		s.signers[i] = s.signers[i-1] + int(oneIf(s.targets[i-1].Signed && s.isWritten(i-1)))
	}
	isSpareRow := !isWritten && t.Row != nil && t.Row.Index > 0
	for j, count := range []*tally{entryOf(s.rows, t.row()), entryOf(s.blocks, t.block()), entryOf(s.forms, t.Form)} {
		count.all += int(oneIf(j == 0 || !isSpareRow))
		count.answered += int(oneIf(isWritten))
		count.gathered += int(oneIf(s.holdsGathered(i)))
	}
}

func (s *survey) findNeighbours() {
	before, after := -1, -1
	for i := range s.targets {
		j := len(s.targets) - 1 - i
		s.before[i], s.after[j] = before, after
		if s.holdsGathered(i) {
			before = i
		}
		if s.holdsGathered(j) {
			after = j
		}
	}
}

func (s *survey) findLeftovers() {
	for _, g := range s.given {
		group := entryOf(s.groups, g.parent)
		group.all++
		group.answered += int(oneIf(len(g.uses) > 0))
	}
	for _, f := range s.facts {
		if g := s.given[f.name]; g != nil && g.fact == f && !f.isStanding {
			if s.gathered++; len(g.uses) == 0 {
				s.left = append(s.left, f)
			}
		}
	}
	for _, l := range s.lists {
		s.leftLists += int(oneIf(!l.isStanding && len(l.forms) == 0))
	}
}

// spokesman returns the index of the first target asked about that the same field of a list fills.
func (s *survey) spokesman(i int) int {
	t := s.targets[i]
	if t.listed == nil || !s.isWritten(i) {
		return i
	}
	column := listColumn{t.listed.frame, t.listed.list, t.listed.column, t.Row != nil && t.Row.Total}
	if _, known := s.columns[column]; !known {
		s.columns[column] = i
	}
	return s.columns[column]
}

func oneIf(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
