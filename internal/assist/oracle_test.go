package assist_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
)

// An oracle maps blanks by looking at a case's answer key. It stands in for a
// perfect model, to show that the way from a model to the file is open.
type oracle struct {
	*corpusCase
	slots  map[string][]*form.Blank
	shaper *shape.Shaper
}

type answer struct {
	Blank     string   `json:"blank"`
	Keys      []string `json:"keys"`
	Transform string   `json:"transform"`
	Sure      bool     `json:"sure"`
}

// A mark is one value in the ideal text of a place, with the form's words around it.
type mark struct {
	key           string
	spellings     []string
	before, after string
}

var markup = regexp.MustCompile(`⟦([^=⟧]+)=([^⟧]*)⟧`)

func marksOf(ideal string) (marks []mark) {
	between := markup.Split(ideal, -1)
	for i, m := range markup.FindAllStringSubmatch(ideal, -1) {
		marks = append(marks, mark{m[1], strings.Split(m[2], "|"), korean.Letters(between[i]), korean.Letters(between[i+1])})
	}
	return marks
}

// answers gives each mark to the asked blank that takes it best.
func (o *oracle) answers(asked []string) []answer {
	type fit struct {
		answer
		score int
		marks []string
	}
	var fits []fit
	for _, slot := range asked {
		var marks []mark
		var names []string
		for i, b := range o.slots[slot] {
			if i == 0 || b.At != o.slots[slot][i-1].At {
				for n, m := range marksOf(o.ideals[b.At]) {
					marks, names = append(marks, m), append(names, fmt.Sprint(b.At, "/", n))
				}
			}
		}
		for from := range marks {
			for to := from + 1; to <= len(marks); to++ {
				if o.slots[slot][0].Kind == form.KindSplit && len(marks) > 4 && to-from < len(marks) {
					continue // a row of boxes takes all of its marks
				}
				if a, score := o.best(slot, marks[from:to]); score > 0 {
					fits = append(fits, fit{a, score, names[from:to]})
				}
			}
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Or(b.score-a.score, len(b.marks)-len(a.marks)) })
	out, taken := []answer{}, make(map[string]bool)
	for _, f := range fits {
		if !taken[f.Blank] && !slices.ContainsFunc(f.marks, func(m string) bool { return taken[m] }) {
			out = append(out, f.answer)
			for _, name := range append(slices.Clip(f.marks), f.Blank) {
				taken[name] = true
			}
		}
	}
	return out
}

// best finds the way to make a blank's value from the keys of some marks that
// comes closest to their spelling.
func (o *oracle) best(slot string, marks []mark) (best answer, score int) {
	b := o.slots[slot][0]
	spelt := regexp.MustCompile("^" + pattern(marks) + "$")
	for _, a := range o.ways(slot, marks) {
		rendering, err := o.shaper.Render(form.Entry{Blank: slot, Keys: a.Keys, Transform: a.Transform})
		if err != nil || len(rendering.Writes) == 0 {
			continue
		}
		written, s := "", 1
		for _, w := range rendering.Writes {
			if w.Gap.Piece != form.PieceParticle {
				written += bare(w.Text)
			}
		}
		if b.Kind == form.KindCheck {
			if !ticksMarks(rendering.Writes, marks, o.ideals) {
				continue
			}
			s += 4
		} else if spelt.MatchString(written) {
			s += 4
		}
		a.Sure = s > 1 // else no way gave the key's spelling
		if before := korean.Letters(b.Before); before != "" && strings.HasSuffix(marks[0].before, before) || before == marks[0].before {
			s++
		}
		if after := korean.Letters(b.After); after != "" && strings.HasPrefix(marks[len(marks)-1].after, after) {
			s++
		}
		if s > score {
			best, score = a, s
		}
	}
	return best, score
}

// bare drops what the key does not score: punctuation, and the words and zeros of dates.
func bare(text string) string { return unscored.Replace(korean.Letters(text)) }

var unscored = strings.NewReplacer("0", "", "년", "", "월", "", "일", "")

func pattern(marks []mark) (text string) {
	for _, m := range marks {
		var spellings []string
		for _, s := range m.spellings {
			spellings = append(spellings, regexp.QuoteMeta(bare(s)))
		}
		text += "(?:" + strings.Join(spellings, "|") + ")"
	}
	return text
}

func ticksMarks(writes []shape.Write, marks []mark, ideals map[string]string) bool {
	return len(writes) == len(marks) && !slices.ContainsFunc(writes, func(w shape.Write) bool {
		option := korean.Letters(w.Blank.Option)
		return !strings.Contains(ideals[w.Blank.At], "✓") || !slices.ContainsFunc(marks, func(m mark) bool {
			return slices.Contains(m.spellings, "✓") && (strings.HasPrefix(m.after, option) || strings.HasSuffix(m.before, option) || m.before+m.after == "")
		})
	})
}

// ways lists what a model could answer from the keys of some marks, simplest first.
func (o *oracle) ways(slot string, marks []mark) (ways []answer) {
	var keys []string
	for _, m := range marks {
		for _, key := range o.keysUnder(m.key) {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	add := func(transform string, keys ...string) { ways = append(ways, answer{slot, keys, transform, true}) }
	groups, fields := [][]string{keys}, make(map[string]int)
	for _, key := range keys {
		steps := form.SplitKey(key)
		field := steps[len(steps)-1].Name
		if fields[field] == 0 {
			fields[field], groups = len(groups), append(groups, nil)
		}
		groups[fields[field]] = append(groups[fields[field]], key)
	}
	dates := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !o.is(korean.ShapeDate, key) })
	numbers := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !o.is(korean.ShapeNumber, key) })
	if len(numbers) == 2 {
		add("percent($2,$1)", numbers...)
	}
	for _, group := range append(groups, dates, numbers) {
		var arguments []string
		for i := range group {
			arguments = append(arguments, fmt.Sprint("$", i+1))
		}
		if len(group) == 1 && len(keys) == 1 {
			add("", group...)
		}
		for _, function := range []string{"period(", "join(' ',", "list(", "sum(", "difference(", "product(", "percent(", "count(", "days(", "months("} {
			if len(group) > 0 {
				add(function+strings.Join(arguments, ",")+")", group...)
			}
		}
	}
	ways = append(ways, o.figures(slot, groups[1:])...)
	b := o.slots[slot][0]
	for _, key := range keys[:min(len(keys), 4)] {
		add("", key)
		for _, function := range []string{"year", "yearmonth", "birth", "sex", "surname", "given", "region", "vat", "money"} {
			add(function+"($1)", key)
		}
		for _, fact := range o.data {
			if o.is(korean.ShapeDate, key) && o.is(korean.ShapeDate, fact.Key) && fact.Key != key {
				add("age($1,$2)", key, fact.Key)
			}
		}
		for _, option := range append(slices.Clone(b.Expects.Options), b.Label) {
			quoted := "'" + strings.ReplaceAll(option, "'", "''") + "'"
			if b.Kind == form.KindCheck {
				add("first("+quoted+",$1)", key)
			} else {
				add("mark("+quoted+",$1)", key)
			}
		}
	}
	return ways
}

// figures lists the subtotals, balances and rates of a list's columns.
func (o *oracle) figures(slot string, columns [][]string) (ways []answer) {
	columns = slices.DeleteFunc(slices.Clone(columns), func(column []string) bool {
		return len(column) < 2 || !o.is(korean.ShapeNumber, column[0])
	})
	for _, a := range columns {
		for _, b := range columns {
			for from := range min(len(a), len(b)) {
				var as, bs, products []formula.Expr
				for i := from; i < min(len(a), len(b)); i++ {
					as, bs = append(as, formula.Key(a[i])), append(bs, formula.Key(b[i]))
					products = append(products, formula.Call("product", formula.Key(a[i]), formula.Key(b[i])))
					sumA, sumB := formula.Call("sum", as...), formula.Call("sum", bs...)
					for _, expr := range []formula.Expr{sumA, formula.Call("difference", sumA, sumB), formula.Call("percent", sumA, sumB), formula.Call("sum", products...)} {
						keys, transform := expr.Encode()
						ways = append(ways, answer{slot, keys, transform, true})
					}
				}
			}
		}
	}
	return ways
}

func (o *oracle) is(shape korean.Shape, key string) bool {
	value, _ := o.data.Get(key)
	return korean.ShapeOf(value) == shape
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// keysUnder reads a path of the answer key: a key, a group, a list or a column
// of one, or a+b.
func (c *corpusCase) keysUnder(path string) (keys []string) {
	for _, part := range append([]string{path}, strings.Split(path, "+")...) {
		for i, fact := range c.original {
			key := strings.ReplaceAll(fact.Key, `\`, "")
			rest, ok := strings.CutPrefix(key, part)
			if !ok {
				rest, ok = strings.CutPrefix(listIndex.ReplaceAllString(key, ""), part)
			}
			if ok && (rest == "" || rest[0] == '.' || rest[0] == '[') && !slices.Contains(keys, c.data[i].Key) {
				keys = append(keys, c.data[i].Key)
			}
		}
	}
	return keys
}
