package memory

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

// A Job is one form to be filled from one record.
type Job struct {
	Analysis   *form.Analysis
	Data       form.Record
	Vocabulary *vocab.Vocabulary
	Language   locale.Language
	// Threshold is the least confidence of an entry.
	Threshold float64
	// Forms are the numbers of the parts that may be filled, or nil for all.
	Forms []int
}

// A Session is what the store knows about a job.
type Session struct {
	Job
	store  Store
	slots  map[string][]*form.Blank
	shaper *shape.Shaper
	// own are the lessons about this form, and aliases those from others, each
	// newest first.
	own, aliases []Lesson
	// settled are the spots that a lesson about this form has decided.
	settled map[spot]bool
	// trouble is what went wrong in reading the store.
	trouble []form.Notice
}

// Open reads the lessons that bear on a job. A store that cannot be read is no
// reason to stop: the job goes on with a warning.
func (s Store) Open(job Job) *Session {
	session := &Session{
		Job: job, store: s, slots: job.Analysis.Slots(), shaper: shape.New(job.Analysis, job.Data), settled: map[spot]bool{},
	}
	var buckets map[string]bool // made on demand, since most stores are empty
	lessons, unreadable, err := s.load(func(f file) bool {
		if buckets == nil {
			buckets = bucketsOf(job.Analysis)
		}
		return f.form == job.Analysis.Fingerprint || buckets[f.bucket]
	})
	if err != nil || len(unreadable) > 0 {
		session.trouble = []form.Notice{{Code: "memory-unreadable", Message: job.Language.Text(
			`some of the memory cannot be read and was ignored; see "seogi memory"`,
			`기억 중 읽을 수 없는 것이 있어 쓰지 않았습니다. "seogi memory"로 확인하세요`)}}
	}
	for _, lesson := range lessons {
		// Another release may number the blanks of a place differently.
		if blanks := session.slots[lesson.Blank]; lesson.Form == job.Analysis.Fingerprint && len(blanks) > 0 && lesson.Label.is(labelOf(blanks[0])) {
			session.own = append(session.own, lesson)
		} else if lesson.Alias {
			session.aliases = append(session.aliases, lesson)
		}
	}
	return session
}

func bucketsOf(analysis *form.Analysis) map[string]bool {
	buckets := make(map[string]bool)
	for i := range analysis.Blanks {
		buckets[bucket(labelOf(&analysis.Blanks[i]))] = true
	}
	return buckets
}

// proposals returns what a plan has for a spot: its entry, or the candidates of
// its question.
func proposals(plan *form.Plan, at spot) (entries []form.Entry, sure bool) {
	if i := slices.IndexFunc(plan.Entries, func(e form.Entry) bool { return spotOf(e) == at }); i >= 0 {
		return []form.Entry{plan.Entries[i]}, true
	}
	if i := slices.IndexFunc(plan.Questions, func(q form.Question) bool { return spotAsked(q) == at }); i >= 0 {
		return plan.Questions[i].Candidates, false
	}
	return nil, false
}

func withdraw(plan *form.Plan, at spot) {
	plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool { return spotOf(e) == at })
	plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool { return spotAsked(q) == at })
}

// place makes entry all that a plan has for its spot.
func place(plan *form.Plan, entry form.Entry) {
	if i := slices.IndexFunc(plan.Entries, func(e form.Entry) bool { return spotOf(e) == spotOf(entry) }); i >= 0 {
		plan.Entries[i] = entry
		return
	}
	withdraw(plan, spotOf(entry))
	plan.Entries = append(plan.Entries, entry)
}

// question makes candidates all that a plan has for their spot.
func question(plan *form.Plan, candidates []form.Entry) {
	best := candidates[0]
	withdraw(plan, spotOf(best))
	plan.Questions = append(plan.Questions, form.Question{Blank: best.Blank, Label: best.Label, Candidates: candidates})
}

func sameSource(a, b form.Entry) bool {
	return a.Value == nil && b.Value == nil && a.Transform == b.Transform && slices.Equal(a.Keys, b.Keys)
}

// rejects reports whether all of an entry's keys were turned down.
func rejects(rejected []Name, entry form.Entry) bool {
	return len(entry.Keys) > 0 && !slices.ContainsFunc(entry.Keys, func(key string) bool { return !anyIs(rejected, key) })
}

func (s *Session) suits(entry form.Entry) bool {
	_, err := s.shaper.Render(entry)
	return err == nil
}
