package writer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// A pass is one try at writing all pending tasks into a clean document.
type pass struct {
	Job
	doc  *hwp.Document
	save func(*hwp.Document) ([]byte, error)

	targets []*target
	// expected is what every place should say by now.
	expected map[hwp.Place]string
	heights  map[*hwp.Table]rowHeights
	// saved and read are the document as last read back.
	saved    []byte
	read     *hwp.Document
	warnings []form.Notice

	// spoilt is set if this pass's document must not be used.
	spoilt bool
	// unplaced is set if something went wrong that no one place explains.
	unplaced bool
	blamed   map[*task]bool
}

// A target is a place with all that is to be written there.
type target struct {
	location
	place hwp.Place
	fills []fill
	// table is -1 outside tables.
	table int
}

func newPass(job Job, doc *hwp.Document, save func(*hwp.Document) ([]byte, error)) *pass {
	return &pass{
		Job: job, doc: doc, save: save,
		expected: make(map[hwp.Place]string, len(doc.Places())), heights: map[*hwp.Table]rowHeights{}, blamed: map[*task]bool{},
	}
}

func (p *pass) run(ctx context.Context, tasks []*task) error {
	p.noteNewPlaces()
	if p.locate(tasks); !p.spoilt {
		p.addRows()
	}
	if p.spoilt {
		return nil
	}
	checked := 0
	for i, t := range p.targets {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, f := range t.fills {
			f.task.Attempts = int(f.task.method) + 1
		}
		if err := p.edit(t); err != nil {
			p.blame(t, "edit-refused", p.Language.Format("the document refused the edit: %v", "문서를 고칠 수 없습니다: %v", err))
			p.expected[t.place] = t.place.Text()
		}
		if p.isCheckpoint(i) {
			if !p.readBack(p.targets[checked : i+1]) {
				return nil
			}
			checked = i + 1
		}
		if p.Progress != nil {
			p.Progress(i+1, len(p.targets))
		}
	}
	return nil
}

func (p *pass) noteNewPlaces() {
	for _, place := range p.doc.Places() {
		if _, known := p.expected[place]; !known {
			p.expected[place] = place.Text()
		}
	}
}

// locate gathers the fills by place, in the order of writing. It runs before
// any row is added, while the plan's addresses still hold.
func (p *pass) locate(tasks []*task) {
	found := make(map[location]*target)
	for _, task := range tasks {
		if task.pending() && task.AddedRow == 0 && !slices.ContainsFunc(task.fills, p.shows) {
			task.skipUnchanged(p.Language)
		}
		if !task.pending() {
			continue
		}
		for _, f := range task.fills {
			t := found[f.location()]
			if t == nil {
				t = &target{location: f.location(), table: -1}
				t.place, _ = p.doc.Place(t.at) // holds reports a missing place
				if table, ok := TableOf(t.at); ok {
					t.table = table
				}
				found[t.location], p.targets = t, append(p.targets, t)
			}
			t.fills = append(t.fills, f)
			if !holds(t.place, f.Gap) {
				p.drop(task, "no-such-gap", p.Language.Text("the document has no such spot", "문서에 그런 자리가 없습니다"))
			}
		}
	}
	rank := make(map[int]int)
	if p.Plan.Strategy != nil {
		for i, step := range p.Plan.Strategy.Tables {
			rank[step.Table] = i + 1
		}
	}
	slices.SortStableFunc(p.targets, func(a, b *target) int {
		return cmp.Or(cmp.Compare(rank[a.table], rank[b.table]), cmp.Compare(a.table, b.table))
	})
}

// shows reports whether writing f would make any difference to the document.
func (p *pass) shows(f fill) bool {
	if f.Text != f.Gap.Text {
		return true
	}
	place, _ := p.doc.Place(f.Blank.At)
	if !holds(place, f.Gap) {
		return true // locate fails it
	}
	paragraph := place.Paragraphs()[f.Gap.Line]
	look := paragraph.ShapeAt(f.Gap.Start)
	return plainInk(look, f, paragraph.Cell()) != look
}

func holds(place hwp.Place, gap form.Gap) bool {
	if place == nil {
		return false
	}
	paragraphs := place.Paragraphs()
	return gap.Line >= 0 && gap.Line < len(paragraphs) &&
		0 <= gap.Start && gap.Start <= gap.End && gap.End <= len(paragraphs[gap.Line].Text())
}

// isCheckpoint reports whether the document is read back after target i.
func (p *pass) isCheckpoint(i int) bool {
	table := p.targets[i].table
	switch {
	case p.Mode == form.WriteCareful || i == len(p.targets)-1:
		return true
	case p.targets[i+1].table == table:
		return false
	case p.Mode == form.WriteStep:
		return true
	}
	return p.Plan.Strategy != nil && !IsLong(p.Analysis) && slices.ContainsFunc(p.Plan.Strategy.Tables, func(step form.TableStrategy) bool {
		return step.Table == table && step.Checkpoint
	})
}

var errStructure = errors.New("its cells and paragraphs are not those that were written")

// readBack saves the document, parses it anew and compares every place with
// what it should say. It reports whether the pass can go on to find more faults.
func (p *pass) readBack(fresh []*target) bool {
	read, err := p.reread()
	if err != nil {
		p.blameAll(fresh, "unreadable", p.Language.Format("the saved document did not read back: %v", "저장한 문서를 다시 읽지 못했습니다: %v", err))
		return false
	}
	for i, place := range p.doc.Places() {
		text := read[i].Text()
		// A cell keeps an emptied paragraph that anchors a picture or a table.
		if strings.TrimRight(text, "\n") == strings.TrimRight(p.expected[place], "\n") {
			continue
		}
		culprit := slices.IndexFunc(fresh, func(t *target) bool { return t.place == place })
		if culprit < 0 {
			p.blameAll(fresh, "side-effect", p.Language.Format("writing it also changed %s", "이 값을 쓰면 %s의 내용까지 바뀝니다", place.Address()))
			return false
		}
		p.blame(fresh[culprit], "read-back", p.Language.Text("the saved document did not hold the value", "저장한 문서에서 쓴 값을 확인하지 못했습니다"))
		p.expected[place] = text
	}
	return true
}

func (p *pass) reread() (places []hwp.Place, err error) {
	if p.saved, err = p.save(p.doc); err != nil {
		return nil, err
	}
	if p.read, err = p.Template.Parse(p.saved); err != nil {
		return nil, err
	}
	if places = p.read.Places(); len(places) != len(p.expected) || len(places) != len(p.doc.Places()) {
		return nil, errStructure
	}
	return places, nil
}

// blameAll handles a fault that any of several places may have caused. The
// next pass then reads back after each, to find which.
func (p *pass) blameAll(suspects []*target, code, message string) {
	if len(suspects) == 1 {
		p.blame(suspects[0], code, message)
		return
	}
	p.spoilt, p.unplaced = true, true
}

// blame gives the tasks at a place their next method, or fails those that have
// had the last.
func (p *pass) blame(t *target, code, message string) {
	p.spoilt = true
	for _, f := range t.fills {
		switch task := f.task; {
		case p.blamed[task]:
		case task.method == bare:
			p.drop(task, code, message)
		default:
			p.blamed[task] = true
			task.method++
		}
	}
}

func (p *pass) drop(t *task, code, message string) {
	p.spoilt = true
	t.end(form.StatusFailed, code, message)
}

func (p *pass) succeed() {
	for _, t := range p.targets {
		address := t.place.Address()
		for _, f := range t.fills {
			f.task.Status = form.StatusSuccess
			if !slices.Contains(f.task.Places, address) {
				f.task.Places = append(f.task.Places, address)
			}
		}
	}
}

func (p *pass) warn(code, at, message string) {
	p.warnings = append(p.warnings, form.Notice{Code: code, At: at, Message: message})
}
