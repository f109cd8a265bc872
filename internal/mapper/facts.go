package mapper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A fact is a value that the data gives, or one that follows from several.
type fact struct {
	expr   formula.Expr
	name   string // the key, or a description of a derived value
	key    wording
	parent string       // the key of the group or item that holds it
	path   vocab.Phrase // the words of that key
	around vocab.Phrase // the path, and the key's remarks
	// inGroup is the key after the name of its group: the 회의 날짜 of 회의: {날짜}.
	inGroup vocab.Phrase
	text    string
	shape   korean.Shape
	// items are the members of a list of plain values, and ends those of a period.
	items, ends []*fact
	// moment is a date together with its time of day.
	moment *fact
	// summary marks what is said of a whole list, which only its own name calls for.
	summary bool
	// isGroupTotal marks the sum of a group, which no label for one of its parts may take.
	isGroupTotal bool
	// totalOf is the list that a total sums up.
	totalOf *list
	// owner and attribute are set where the fact describes a party.
	owner     *party
	attribute vocab.Sense
	// isCaption marks the name of a group, which is no value.
	isCaption bool
	// isStanding marks a fact of the user's profile, which was not gathered for this form.
	isStanding bool
}

// A list is a series of records with the same fields.
type list struct {
	key   string
	name  vocab.Phrase
	items []*item
	// isStanding marks a list that a profile holds whatever the form, and isGroup
	// one that is really a single group of facts.
	isStanding, isGroup bool
	// isKeyed marks one that is made of like groups, and known by their names.
	isKeyed bool
	// forms are the parts of the document in whose rows it stands.
	forms []int
}

// An item is one record of a list.
type item struct {
	list  *list
	key   string
	facts []*fact
}

// field returns the item's fact that has the given key.
func (it *item) field(key string) *fact {
	for _, f := range it.facts {
		if f.key.text == key {
			return f
		}
	}
	return nil
}

// fields returns one fact for each field that any item has.
func (l *list) fields() []*fact {
	var fields []*fact
	for _, it := range l.items {
		for _, f := range it.facts {
			if !f.isCaption && !slices.ContainsFunc(fields, func(known *fact) bool { return known.key.text == f.key.text }) {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

var unreadLine = lazy.Regexp(`^#\d+$`)

// readData sorts the record into single facts and lists, and adds what follows.
func (m *mapper) readData(data form.Record) {
	items, lists, plainLists := map[string]*item{}, map[string]*list{}, map[string]*fact{}
	for _, given := range data {
		steps := form.SplitKey(given.Key)
		index := slices.IndexFunc(steps, form.Step.IsIndex)
		// A line of notes that nothing has explained has a number for its key.
		if index == 0 || len(steps) == 0 || unreadLine().MatchString(given.Key) || strings.Trim(given.Value, " \t\n-–—._") == "" {
			continue
		}
		f := m.newFact(given, steps)
		if index < 0 {
			m.facts = append(m.facts, f)
			continue
		}
		listKey, itemKey := form.JoinKey(steps[:index]), form.JoinKey(steps[:index+1])
		if index == len(steps)-1 {
			if plainLists[listKey] == nil {
				whole := *f
				plainLists[listKey], whole.name = &whole, listKey
				m.facts = append(m.facts, &whole)
			}
			plainLists[listKey].items = append(plainLists[listKey].items, f)
			continue
		}
		if lists[listKey] == nil {
			name := m.read(steps[index-1].Name).main
			lists[listKey] = &list{key: listKey, name: name, isStanding: m.isProfileList(steps[:index])}
			m.lists = append(m.lists, lists[listKey])
		}
		if items[itemKey] == nil {
			items[itemKey] = &item{list: lists[listKey], key: itemKey}
			lists[listKey].items = append(lists[listKey].items, items[itemKey])
		}
		items[itemKey].facts = append(items[itemKey].facts, f)
	}
	for _, whole := range plainLists {
		whole.expr, whole.shape = formula.Call("list", exprs(whole.items)...), korean.ShapeText
	}
	m.findMoments(m.facts)
	m.facts = append(m.facts, m.periods(m.facts, false)...)
	for _, it := range items {
		m.findMoments(it.facts)
		it.facts = append(it.facts, m.periods(it.facts, true)...)
	}
	for _, l := range m.lists {
		m.findTopic(l)
	}
}

// profileGroups are the keys under which a standing profile is kept.
var profileGroups = []vocab.Sense{"self", "org", "workplace", "ceo", "contact"}

// isProfileList reports whether a list's key is one that any profile may have.
func (m *mapper) isProfileList(steps []form.Step) bool {
	name := m.read(steps[len(steps)-1].Name).main.Keep(isSpecific)
	isUsual := len(name) == 1 && (name.Has(listTopics...) && !name.Has("staff") || name.Has("record", "sales"))
	return isUsual || len(steps) > 1 && m.read(steps[0].Name).main.Has("self", "org")
}

func exprs(facts []*fact) []formula.Expr {
	exprs := make([]formula.Expr, len(facts))
	for i, f := range facts {
		exprs[i] = f.expr
	}
	return exprs
}

func (m *mapper) newFact(given form.Fact, steps []form.Step) *fact {
	f := &fact{expr: formula.Key(given.Key), name: given.Key, text: given.Value, shape: korean.ShapeOf(given.Value)}
	last := len(steps) - 1
	for steps[last].IsIndex() {
		last--
	}
	f.key, f.parent = m.read(steps[last].Name), form.JoinKey(steps[:last])
	for _, step := range steps[:last] {
		f.path = append(f.path, m.read(step.Name).all()...)
	}
	f.around = slices.Concat(f.path, f.key.remarks)
	if last > 0 && !steps[last-1].IsIndex() {
		f.inGroup = m.read(steps[last-1].Name + " " + steps[last].Name).main
	}
	// In 통장: {번호} the group and the key make one word.
	whole := f.inGroup.Head()
	isOwnName := f.key.main.Has("name") && whole.Sense != "bank"
	if len(f.key.main) == 1 && f.key.main[0].Class == vocab.Generic && whole.Class.IsAttribute() && whole.Sense != "orgname" && !isOwnName {
		f.key = wording{text: f.key.text, main: vocab.Phrase{whole}}
	}
	// Of a person or a job, the English title is the position.
	if strings.EqualFold(f.key.text, "title") && (partyWord(f.path.Without("org")).Sense != "" || f.path.Has("career")) {
		f.key = wording{text: f.key.text, main: m.read("position").main}
	}
	if f.key.main.String() == "industry" && f.key.remarks.Has("biztype", "bizitem") {
		f.key = wording{text: f.key.text, main: f.key.remarks}
	}
	// A group within a record is part of its fields' names: 필지[0].변경후.지번.
	if len(f.inGroup) > 0 && slices.ContainsFunc(steps[:last], form.Step.IsIndex) {
		f.key = wording{text: steps[last-1].Name + " " + f.key.text, main: f.inGroup, remarks: f.key.remarks}
	}
	// The value says what birth, 설립 and 여권 leave out.
	if unsaid := map[korean.Shape]string{korean.ShapeDate: " date", korean.ShapeCode: " number"}[f.shape]; unsaid != "" && f.key.main.Head().Class == vocab.Topic {
		if whole := m.read(f.key.text + unsaid).main; whole.Head().Class.IsAttribute() {
			f.key = wording{text: f.key.text, main: whole}
		}
	}
	if f.key.text == "일" && f.shape == korean.ShapeText && len(f.text) > len("월요일") {
		f.key = wording{text: f.key.text, main: m.read("duty").main}
	}
	head := f.key.main.Head()
	if _, compact := korean.ParseCompactDate(f.text); compact && agreement(head, korean.ShapeDate) > 0 {
		f.expr, f.shape = formula.Call("date", f.expr), korean.ShapeDate
	}
	// 2026-14 is no month, but 2026-11 under 관리번호 is not one either.
	if f.shape == korean.ShapeDate && head.Sense == "number" {
		f.shape = korean.ShapeCode
	}
	return f
}

// derived makes a fact of an expression over others. It is nil if they do not suit.
func (m *mapper) derived(from *fact, key vocab.Phrase, expr formula.Expr) *fact {
	value, err := m.values.Eval(expr)
	if err != nil {
		return nil
	}
	return &fact{
		expr: expr, name: from.name, key: wording{text: "=" + key.String(), main: key}, parent: from.parent,
		path: from.path, around: from.around, text: value.Text, shape: korean.ShapeOf(value.Text),
	}
}

// latest returns the item of a list that ends last, or else begins last.
func (l *list) latest() *item {
	lastDate := func(it *item) int {
		latest := 0
		for _, f := range it.facts {
			if date, ok := korean.ParseDate(f.text); ok {
				latest = max(latest, date.Year*400+date.Month*32+date.Day)
			}
		}
		return latest
	}
	latest := l.items[len(l.items)-1]
	for _, it := range l.items {
		if cmp.Less(lastDate(latest), lastDate(it)) {
			latest = it
		}
	}
	return latest
}

var moneySenses = []vocab.Sense{
	"amount", "price", "unitprice", "supplyvalue", "tax", "capital", "sales", "assets", "liabilities", "equity", "currentassets",
	"currentliabilities", "netincome", "operatingincome", "exports", "wage", "basepay", "income", "bonus", "allowance", "rent",
	"budget", "spent", "balance", "subsidy", "selfpay", "deposit",
}

func isMoney(phrase vocab.Phrase) bool {
	return phrase.Has(moneySenses...) && !among(phrase.Head().Sense, "date", "rate", "count", "number", "year", "period", "name", "method")
}

// shaped returns the fact's expression, in the sort that a label asks for.
func (m *mapper) shaped(f *fact, label vocab.Phrase, t *target) formula.Expr {
	head := label.Head()
	isAmount := isMoney(label) || isMoney(f.key.main) && agreement(head, f.shape) < 1 ||
		isMoney(f.path) && f.key.main.Head().Class != vocab.Generic || korean.Won(t.Expects.Unit) > 0 && f.sort() == sortMoney
	wantsHour := strings.Contains(t.Label, "일시") && t.Expects.Type == form.TypeText ||
		among(t.Gaps[len(t.Gaps)-1].Piece, form.PieceHour, form.PieceMinute)
	switch {
	case among(f.attribute, "bizno", "corpno", "rrn", "phone", "mobile", "fax") && korean.Hyphenate(f.text) != f.text:
		return formula.Call("hyphens", f.expr)
	case f.shape == korean.ShapeNumber && t.Expects.Type != form.TypeNumber && !f.countsThings() && isAmount:
		return formula.Call("money", f.expr)
	case f.moment != nil && wantsHour:
		return f.moment.expr
	case f.shape != korean.ShapeDate || t.Expects.Type != form.TypeText:
		return f.expr
	case head.Sense == "year" || strings.HasSuffix(head.Text, "연도") || strings.HasSuffix(head.Text, "년도"):
		return formula.Call("year", f.expr)
	case head.Sense == "yearmonth":
		return formula.Call("yearmonth", f.expr)
	}
	return f.expr
}

// countsThings reports whether a number has a unit of its own that is no money: 1식.
func (f *fact) countsThings() bool {
	_, unit, _ := korean.ParseNumber(f.text)
	return unit != "" && unit != "원"
}

// degrees returns the schools that gave a degree, as a list of its own.
func (m *mapper) degrees() []*list {
	listsDegrees := func(t *target) bool { return t.Row != nil && m.titleOver(t).String() == "degree" }
	for _, l := range m.lists {
		items := slices.DeleteFunc(slices.Clone(l.items), func(it *item) bool {
			return !slices.ContainsFunc(it.facts, func(f *fact) bool { return f.key.main.Has("degree") })
		})
		if l.name.Has("education") && len(items) > 0 && slices.ContainsFunc(m.targets, listsDegrees) {
			return []*list{{key: l.key, name: m.read("degree").main, items: items, isStanding: true}}
		}
	}
	return nil
}

// column returns the facts of one field, for the items that have it.
func (l *list) column(field *fact) []*fact {
	var column []*fact
	for _, it := range l.items {
		if f := it.field(field.key.text); f != nil {
			column = append(column, f)
		}
	}
	return column
}
