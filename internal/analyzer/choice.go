package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
)

// groupChoices makes a series of the options that answer one question. The
// first option of each question that has its own words is already marked.
func groupChoices(blanks []form.Blank) {
	var choices [][]*form.Blank
	for i := range blanks {
		option := &blanks[i]
		if option.Kind != form.KindCheck {
			continue
		}
		if n := len(choices) - 1; n >= 0 && option.Series == "" && continues(choices[n], option) {
			choices[n] = append(choices[n], option)
		} else {
			choices = append(choices, []*form.Blank{option})
		}
	}
	for _, choice := range choices {
		var options []string
		for _, option := range choice {
			options = append(options, option.Option)
		}
		for _, option := range choice {
			option.Series, option.Expects.Options = choice[0].ID+"*", options
		}
	}
}

// refusal matches the option that closes a question of yes or no.
var refusal = pattern(`않|안·?함|[미비부]동의|아니`)

// continues reports whether option belongs to the same question as the choice so far.
func continues(choice []*form.Blank, option *form.Blank) bool {
	const mostOptions = 80
	last := choice[len(choice)-1]
	if len(choice) == mostOptions || option.Option == "" || slices.ContainsFunc(choice, func(b *form.Blank) bool { return b.Option == option.Option }) {
		return false
	}
	if last.At != option.At && len(choice) > 1 && refusal().MatchString(last.Option) {
		return false
	}
	if last.At == option.At {
		return last.Section == option.Section || option.Gaps[0].Line-last.Gaps[0].Line < 3
	}
	container := func(at string) string {
		table, _, _ := strings.Cut(at, ":")
		if at[0] == 'p' {
			return "p"
		}
		return table
	}
	label := func(b *form.Blank) string { return b.Label + "\n" + strings.Join(b.RowHeaders, "\n") }
	followsOn := len(option.Beside) == 0 || option.Beside[0] == last.Label || slices.Equal(option.Beside, last.Beside)
	sameQuestion := label(last) == label(option) || option.Label == "" && followsOn
	return container(last.At) == container(option.At) && last.Section == option.Section && sameQuestion &&
		(option.At[0] != 'p' || last.Before == option.Before || option.Before == choice[0].Before)
}

// findMarkCells takes a yes and a no that are each followed by an empty cell as
// the options of a choice: | 동의 |   | 미동의 |   |.
func (g *grid) findMarkCells() {
	for _, first := range g.cells {
		if !first.is(roleLabel) || !g.right(first).is(roleEmpty) {
			continue
		}
		second := g.right(g.right(first))
		if !second.is(roleLabel) || !g.right(second).is(roleEmpty) || !isAnswer(first.text) || !isAnswer(second.text) || first.text == second.text {
			continue
		}
		for _, option := range []*cell{first, second} {
			s := g.right(option).makeOption()
			s.Option, s.opens, option.role = option.text, option == first, roleMark
		}
	}
}

// makeOption takes all of a cell's first line as a mark to tick.
func (c *cell) makeOption() *site {
	l := c.lines[0]
	start, end := indentOf(l.text), endOf(l.text)
	if l.sites = nil; end == 0 {
		start, end = 0, len(l.text)
	}
	s := l.addWhole(form.KindCheck, start, end, form.ModeExact)
	s.Expects.Type, s.Gaps[0].Piece = form.TypeChoice, form.PieceTick
	c.role, c.sites = roleFramed, []*site{s}
	return s
}
