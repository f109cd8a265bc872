package mapper

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/forest"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// cues describes the best candidate of the i-th target to the rating. No cue is a word
// of the form or of the data, so what was learned on some forms holds for others.
// After a change here, fit the rating again.
func (s *survey) cues(i int) forest.Cues {
	cues, t := make(forest.Cues, 96), s.targets[i]
	s.describeCandidate(cues, i)
	s.describeBlank(cues, i)
	s.describeSurroundings(cues, i)
	if g := s.value(i); g != nil {
		s.describeWording(cues, t, g.fact)
		s.describeUses(cues, i, g)
		s.describeOrder(cues, i, g)
	}
	if t.listed != nil {
		describeListing(cues, t.listed)
	}
	if t.ask != nil && t.ask.role.party != nil {
		s.describeRole(cues, t.ask)
	}
	return cues
}

func (s *survey) describeCandidate(cues forest.Cues, i int) {
	best := s.candidates[i][0]
	cues["rules"], cues["proposed"] = best.confidence, best.proposed
	cues["by-"+best.matcher] = 1
	cues["keys"] = float64(len(s.keys[i]))
	if len(s.keys[i]) > 1 {
		// A total is as good as the figures that stand above it.
		isPlaced := func(key string) bool {
			return s.given[key] != nil && len(s.given[key].uses) > int(oneIf(s.isWritten(i)))
		}
		cues["keys-placed"] = oneIf(isPlaced(s.keys[i][0])) + oneIf(isPlaced(s.keys[i][len(s.keys[i])-1]))
	}
	cues["length"] = float64(utf8.RuneCountInString(best.text))
	if cues["candidates"] = float64(len(s.candidates[i])); len(s.candidates[i]) > 1 {
		cues["runner-up"] = s.candidates[i][1].proposed
	}
	if t := s.targets[i]; t.Expects.Room > 0 {
		cues["room-taken"] = float64(korean.Width(best.text)) / float64(2*t.Expects.Room)
	}
}

func (s *survey) describeBlank(cues forest.Cues, i int) {
	t := s.targets[i]
	cues["kind-"+string(t.Kind)], cues["type-"+string(t.Expects.Type)] = 1, 1
	cues["plain"], cues["doubted"] = oneIf(t.isPlain), oneIf(t.wasDoubted)
	cues["in-row"], cues["row-headers"] = oneIf(t.Row != nil), float64(len(t.RowHeaders))
	cues["column-headers"], cues["groups"] = float64(len(t.ColumnHeaders)), float64(len(t.Groups))
	cues["options"], cues["blanks-in-place"] = float64(len(t.Expects.Options)), float64(s.places[t.At])
	cues["label-words"], cues["text-before"], cues["text-after"] = float64(len(t.label.main)), float64(len(t.Before)-len(t.Label)), float64(len(t.After))
	cues["sample"], cues["signed"], cues["conditional"] = oneIf(t.Sample != ""), oneIf(t.Signed), oneIf(t.isConditional())
	cues["closing"], cues["signers-before"] = oneIf(s.isClosing(t)), float64(s.signers[i])
	if !t.isSigningDate() {
		return
	}
	for j := i + 1; j < len(s.targets) && s.targets[j].Form == t.Form && !s.targets[j].isSigningDate(); j++ {
		if s.targets[j].Signed {
			cues["undersigned"] = max(cues["undersigned"], 1+oneIf(s.isWritten(j)))
		}
	}
}

// describeSurroundings says how well the data answers what stands around a target.
func (s *survey) describeSurroundings(cues forest.Cues, i int) {
	t := s.targets[i]
	inRow, inBlock, inForm := s.rows[t.row()], s.blocks[t.block()], s.forms[t.Form]
	cues["row-size"], cues["row-answered"], cues["row-gathered"] = float64(inRow.all), inRow.share(s.isWritten(i)), float64(inRow.gathered)
	cues["block-size"], cues["block-answered"], cues["block-gathered"] = float64(inBlock.all), inBlock.share(s.isWritten(i)), float64(inBlock.gathered)
	cues["form-size"], cues["form-answered"], cues["form-gathered"] = float64(inForm.all), inForm.share(s.isWritten(i)), float64(inForm.gathered)
	cues["forms"], cues["form-number"] = float64(len(s.analysis.Forms)), float64(t.Form)
	cues["next-answered"] = oneIf(i+1 < len(s.targets) && s.isWritten(i+1))
	cues["left-over"], cues["left-share"] = float64(len(s.left)), float64(len(s.left))/float64(s.gathered+1)
	cues["left-lists"] = float64(s.leftLists)
}

func (s *survey) describeWording(cues forest.Cues, t *target, f *fact) {
	const mostRivals = 30 // to bound the work on long data
	label, key := t.label.main, f.key.main
	said := slices.Concat(key, f.around)
	asked := slices.Concat(t.label.all(), t.context, s.read(t.FormTitle).main)
	cues["likeness"], cues["same-head"] = s.likeness(label, t.context, f), s.words.Likeness(label.Head(), key.Head())
	cues["label-in-key"], cues["key-in-label"], cues["key-in-context"] = s.coverage(label, said), s.coverage(key, label), s.coverage(key, asked)
	cues["section-in-key"] = s.coverage(s.read(t.Section).main, said)
	if path := s.title(f.path); len(path) > 0 {
		cues["path-unasked"] = 1 - s.coverage(path, asked)
	}
	if len(t.Groups)+len(t.RowHeaders) > 0 {
		cues["group-in-key"] = 1 + max(s.coverage(s.nearest(t.Groups), said), s.coverage(s.nearest(t.RowHeaders), said))
	}
	cues["label-letters"], cues["key-letters"] = sharedLetters(t.Label, f.name), sharedLetters(f.key.text, t.Label+t.Name+t.Before+t.After)
	cues["total"] = oneIf(label.Has("total") || t.Row != nil && t.Row.Total)
	cues["unknown-key"], cues["path-words"] = oneIf(key.HasClass(vocab.Unknown)), float64(len(f.path))
	cues["shape-agrees"], cues["sort-agrees"] = float64(agreement(label.Head(), f.shape)), oneIf(t.sort().takes(f.sort()))
	cues["is-number"], cues["is-date"] = oneIf(f.shape == korean.ShapeNumber), oneIf(f.shape == korean.ShapeDate)
	if t.Sample != "" {
		cues["unlike-sample"] = math.Abs(math.Log(float64(len(t.Sample)) / float64(len(f.text))))
	}
	for _, rival := range s.left[:min(len(s.left), mostRivals)] {
		if rival != f {
			cues["left-likeness"] = max(cues["left-likeness"], s.likeness(label, t.context, rival))
			cues["left-same-attribute"] += oneIf(f.attribute != "" && rival.attribute == f.attribute)
		}
	}
}

// sharedLetters returns the share of a's letters that b has too.
func sharedLetters(a, b string) float64 {
	var all, shared float64
	for _, letter := range korean.Letters(a) {
		all, shared = all+1, shared+oneIf(strings.ContainsRune(b, letter))
	}
	return shared / max(all, 1)
}

// describeUses says where else a value goes, and whether the rest of its group has found places.
func (s *survey) describeUses(cues forest.Cues, i int, g *given) {
	const mostUses = 20
	t := s.targets[i]
	cues["standing"], cues["wanted-elsewhere"] = oneIf(g.isStanding), g.wanted*oneIf(s.isWritten(i))
	if g.parent != "" {
		cues["siblings-used"] = s.groups[g.parent].share(len(g.uses) > 0)
	}
	for _, j := range g.uses[:min(len(g.uses), mostUses)] {
		if other := s.targets[j]; j != i {
			cues["uses"]++
			cues["uses-before"] += oneIf(j < i)
			cues["uses-in-form"] += oneIf(other.Form == t.Form && other.Copy == t.Copy)
			cues["uses-in-block"] += oneIf(other.block() == t.block())
			cues["uses-same-label"] += oneIf(other.Form == t.Form && other.Copy == t.Copy && other.Label == t.Label)
			cues["better-use"] = max(cues["better-use"], s.candidates[j][0].confidence-s.candidates[i][0].confidence)
		}
	}
}

// describeOrder compares a value's place in the data with its place in the form, since
// people write their profile first, and then the rest much as the form asks for it.
func (s *survey) describeOrder(cues forest.Cues, i int, g *given) {
	const far = 30
	cues["position"], cues["past-profile"] = float64(g.position)/float64(len(s.data)), float64(g.position-s.profile)
	since, until, skewBefore, skewAfter := far, far, far, far
	if j := s.before[i]; j >= 0 && !g.isStanding {
		since = g.position - s.value(j).position
		skewBefore = since - (i - j)
	}
	if j := s.after[i]; j >= 0 && !g.isStanding {
		until = s.value(j).position - g.position
		skewAfter = until - (j - i)
	}
	cues["since-previous"], cues["until-next"], cues["in-order"] = float64(since), float64(until), oneIf(since > 0 && until > 0)
	cues["skew-before"], cues["skew-after"] = math.Abs(float64(skewBefore)), math.Abs(float64(skewAfter))
}

func describeListing(cues forest.Cues, l *listing) {
	cues["list-score"], cues["list-named"], cues["list-covered"], cues["list-keyed"] = l.score, l.named, l.covered, l.keyed
	cues["list-is-group"], cues["list-uses"] = oneIf(l.list.isGroup), float64(len(l.list.forms))
	cues["list-fullness"] = float64(len(l.list.items)) / float64(max(l.frame.itemRows(), 1))
	cues["columns"], cues["columns-filled"] = float64(len(l.frame.columns)), float64(len(l.sources))/float64(len(l.frame.columns))
	cues["column-score"], cues["worst-column"] = l.sources[l.column].score, 1
	for _, column := range l.frame.columns {
		if source, ok := l.sources[column.column()]; ok {
			cues["worst-column"] = min(cues["worst-column"], source.score)
			cues["mean-column"] += source.score / float64(len(l.sources))
		}
	}
}

// describeRole says how well a party suits the role that it was given.
func (s *survey) describeRole(cues forest.Cues, a *ask) {
	r, p := a.role, a.role.party
	cues["role"], cues["role-words"], cues["role-asks"] = r.confidence, float64(len(r.words)), float64(len(r.asks))
	cues["role-is-applicant"], cues["role-is-other"] = oneIf(r.key().Class == vocab.Filler), oneIf(r.key().Class == vocab.Other)
	cues["role-is-stranger"] = oneIf(among(r.key().Sense, strangers...))
	cues["role-suits"], cues["role-wants-organisation"] = oneIf(r.isOfTheSortOf(p)), oneIf(r.wantsOrganisation())
	cues["asked-again"], cues["qualified"] = float64(r.asked[wish{a.office, a.attribute}]), float64(len(a.qualifier))
	cues["party-is-filler"], cues["party-facts"] = oneIf(p == s.parties.filler), float64(len(p.facts))
	cues["party-taken"] = float64(len(slices.DeleteFunc(slices.Clone(p.facts), func(f *fact) bool { return !r.takes(f, p) }))) / float64(max(len(p.facts), 1))
	maps.Copy(cues, s.castings[r])
}

// describeCastings compares each role with the others of its form.
func (s *survey) describeCastings() {
	byForm, isCast := map[int][]*role{}, map[*party]bool{}
	for _, r := range s.roles {
		byForm[r.form], isCast[r.party] = append(byForm[r.form], r), isCast[r.party] || r.confidence >= form.LowConfidence
	}
	var spare float64
	for _, p := range s.parties.all {
		spare += oneIf(!isCast[p] && p.isNamed() && !s.parties.isStanding(p))
	}
	for _, roles := range byForm {
		var blocks float64
		own := map[*party]float64{} // each party's blocks so far
		for _, r := range roles {
			cues := forest.Cues{"blocks-before": blocks, "own-blocks-before": own[r.party], "spare-parties": spare}
			for _, a := range r.asks {
				cues["role-answered"] += oneIf(len(a.candidates) > 0) / float64(len(r.asks))
				cues["role-signs"] = max(cues["role-signs"], oneIf(a.Signed))
			}
			s.castings[r], blocks = cues, blocks+oneIf(r.isBlock())
			own[r.party] += oneIf(r.isBlock() && r.asksWho() && r.confidence >= form.LowConfidence && !s.isClosing(r.asks[0].target))
		}
		for _, r := range roles {
			s.castings[r]["own-blocks"] = own[r.party]
		}
	}
}
