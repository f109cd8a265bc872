package mapper

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

var yearInText = lazy.Regexp(`(?:^|\D)((?:19|20)\d\d)\s*(?:년|$|\()|^['‘’]?([0-3]\d)년도?|^['‘’]([0-3]\d)(?:$|\s*\()`)

// yearOf returns the year that a header or a value names, or 0.
func yearOf(text string) int {
	match := yearInText().FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	if match[1] == "" {
		match[1] = "20" + match[2] + match[3]
	}
	year, _ := strconv.Atoi(match[1])
	return year
}

// yearlyFigures gathers the data's figures by year, however it is laid out:
// rows with a year, groups named by year, or keys such as 2024년 매출.
func (m *mapper) yearlyFigures() map[int]*item {
	years := map[int]*item{}
	add := func(year int, facts ...*fact) {
		if years[year] == nil {
			years[year] = &item{}
		}
		years[year].facts = append(years[year].facts, facts...)
	}
	for _, l := range m.lists {
		for _, it := range l.items {
			if at := slices.IndexFunc(it.facts, func(f *fact) bool {
				return f.key.main.Head().Sense == "year" && len(f.key.main) < 3 && yearOf(f.text) > 0
			}); at >= 0 && !l.name.Has("record", "career", "education", "history", "award") {
				add(yearOf(it.facts[at].text), slices.Delete(slices.Clone(it.facts), at, at+1)...)
			}
		}
	}
	isYear := func(word vocab.Word) bool { return isNumber(word) && yearOf(word.Text) > 0 }
	timeless := func(phrase vocab.Phrase) vocab.Phrase {
		return phrase.Without("year", "annual").Keep(func(word vocab.Word) bool { return !isYear(word) })
	}
	for _, f := range m.facts {
		if year := slices.Concat(f.key.all(), f.path).Keep(isYear); len(year) == 1 && f.shape == korean.ShapeNumber {
			figure := *f
			if figure.key, figure.path = (wording{main: timeless(f.key.main)}), timeless(f.path); len(figure.key.main) == 0 {
				figure.key.main = figure.path
			}
			add(yearOf(year[0].Text), &figure)
		}
	}
	return years
}

// matchYears pivots yearly figures onto the blanks that name a year, and gives
// the latest to those that name none.
func (m *mapper) matchYears() {
	years := m.yearlyFigures()
	if len(years) == 0 {
		return
	}
	latest := 0
	for year, it := range years {
		if slices.ContainsFunc(it.facts, func(f *fact) bool { return !f.isAim() }) {
			latest = max(latest, year)
		}
	}
	open := m.openYears(latest)
	for _, t := range m.targets {
		isShare := t.Expects.Unit == "%" && t.Expects.UnitPrinted && isMoney(t.label.main)
		if t.isChoice() || isShare || t.Expects.Type != form.TypeText && t.Expects.Type != form.TypeMoney && t.Expects.Type != form.TypeNumber {
			continue
		}
		year, label := m.yearAndFigure(t, latest)
		confidence := sure
		if column := open[t]; column.year != 0 {
			year, confidence = column.year, likely
		}
		isGivenOutright := func(f *fact) bool { return m.likeness(label, nil, f) > sameWording && yearOf(f.name) == 0 }
		if year == 0 && t.Row == nil && isMoney(label) && slices.ContainsFunc(label, isSpecific) && !slices.ContainsFunc(m.facts, isGivenOutright) {
			for known, it := range years {
				if known > year && known <= latest && m.numberIn(it, label) != nil {
					year, confidence = known, likely
				}
			}
		}
		if years[year] == nil || len(label) == 0 {
			t.taken = year != 0 && t.Row != nil
			continue
		}
		if t.Expects.Unit == "명" && label.Has("employ", "staff", "employee") {
			if label = m.read("headcount").main; m.numberIn(years[year], label) == nil {
				label = m.read("인원").main
			}
		}
		if expr, ok := m.figure([]*item{m.aimedOrActual(years[year], t)}, label.Without(aims...), 0); ok {
			m.propose(t, asMoney(expr, label), confidence, m.Language.Format("the figure for %d", "%d년 수치", year))
			if header := open[t].header; header != nil && !header.answered && t.answered {
				m.propose(header, formula.Call("first", formula.Literal(strconv.Itoa(year)), expr),
					likely, m.Language.Text("the year of the figures under it", "아래 수치의 연도"))
			}
		}
		t.taken = t.Row != nil
	}
}

// yearAndFigure reads a target's headers as a year and the name of a figure.
func (m *mapper) yearAndFigure(t *target, latest int) (year int, label vocab.Phrase) {
	headers := slices.Concat([]string{t.Label}, t.RowHeaders, t.ColumnHeaders, t.Groups)
	for i, header := range headers {
		if year == 0 && len(header) < 60 {
			year = cmp.Or(yearOf(header), m.relativeYear(header, latest))
			if year != 0 && strings.HasPrefix(header, "(") && len(headers) > i+1 {
				continue // (2028년) 종료 후 1년 names no figure
			}
			if year != 0 && yearOf(header) == 0 && len(relativeYear().ReplaceAllString(header, "")) < len("도")+1 {
				continue
			}
		}
		words := m.read(header).main.Without("year", "annual", "final", "before", "lastyear", "thisyear").
			Keep(func(word vocab.Word) bool { return !isNumber(word) && word.Class != vocab.Facet })
		// The 계 under 매출액 is the sales; any other row under it is only a part.
		if len(label) == 0 && words.String() != "total" && (i == 0 || year != 0 || t.Row != nil) && (words.String() != "amount" || len(headers) <= i+2) {
			label = words
		}
	}
	return year, label
}

var relativeYear = lazy.Regexp(`(?i)\(?\b[MYDTN]\s*-\s*(\d)\)?\s*[년연]?|(\d)\s*년\s*전|((?:직전|전)+)\s*(?:사업)?[년연]|작년`)

// relativeYear reads a header that counts back from this year: M-2년도, 전년도.
func (m *mapper) relativeYear(header string, latest int) int {
	match := relativeYear().FindStringSubmatch(header)
	if match == nil || latest == 0 {
		return 0
	}
	back, _ := strconv.Atoi(match[1] + match[2])
	this := latest + 1
	if m.signedOn != nil {
		date, _ := korean.ParseDate(m.signedOn.text)
		this = date.Year
	}
	return this - max(back, strings.Count(match[3], "전"), 1)
}

// aims are the words that make a figure a hope and no record.
var aims = []vocab.Sense{"goal", "plan", "planned", "future"}

func (f *fact) isAim() bool { return f.key.all().Has(aims...) || f.path.Has(aims...) }

// aimedOrActual returns a year's goals for a target that asks for one, and else its actual figures.
func (m *mapper) aimedOrActual(year *item, t *target) *item {
	wantsAim := m.read(strings.Join(slices.Concat([]string{t.Label}, t.RowHeaders, t.ColumnHeaders), " ")).all().Has(aims...)
	hasBoth := slices.ContainsFunc(year.facts, func(f *fact) bool { return !f.isAim() })
	chosen := &item{}
	for _, f := range year.facts {
		if f.isAim() == wantsAim || f.isAim() && !hasBoth && t.Row != nil {
			figure := *f
			figure.key.main = f.key.main.Without(aims...)
			chosen.facts = append(chosen.facts, &figure)
		}
	}
	return chosen
}

// An openYear is a column whose header leaves the year to the filler: 20__년.
type openYear struct {
	year   int
	header *target
}

var yearGap = lazy.Regexp(`^(?:20\d?|[0○O]{2,4}|20[0○OX]{2})?\s*\(?\s*\)?\s*년도?$`)

// openYears gives such columns the latest years, in order.
func (m *mapper) openYears(latest int) map[*target]openYear {
	columns, headers := map[string][]int{}, map[string][]*target{}
	isOpen := func(t *target) bool { return t.Row != nil && len(t.RowHeaders) > 0 && yearGap().MatchString(t.Label) }
	for _, t := range m.targets {
		if isOpen(t) && !slices.Contains(columns[t.Row.List], t.Row.Column) {
			columns[t.Row.List] = append(columns[t.Row.List], t.Row.Column)
		} else if t.Row == nil && t.Label == "" && strings.HasPrefix(t.Expects.Unit, "년") {
			headers[t.table()] = append(headers[t.table()], t)
		}
	}
	open := map[*target]openYear{}
	for _, t := range m.targets {
		if !isOpen(t) {
			continue
		}
		all := columns[t.Row.List]
		i := slices.Index(all, t.Row.Column)
		column := openYear{year: latest - len(all) + 1 + i}
		if len(headers[t.table()]) == len(all) {
			column.header = headers[t.table()][i]
		}
		open[t] = column
	}
	return open
}
