package hwp_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
)

func TestReplace(t *testing.T) {
	for _, test := range []struct {
		name       string
		p          para
		start, end int
		text, want string
	}{
		{"within a run", para{"abcdef"}, 2, 4, "한글", "ab한글ef"},
		{"across runs", para{"ab", run{"cd", bold}, "ef"}, 1, 5, "-", "a-f"},
		{"tabs and line breaks go", para{"a\tb\nc"}, 1, 4, "", "ac"},
		{"tabs and line breaks come", para{"ab"}, 1, 1, "\t\r\n", "a\t\nb"},
		{"after a surrogate pair", para{"😀a😀"}, 4, 5, "𠀀", "😀𠀀😀"},
		{"into an empty paragraph", para{}, 0, 0, "a", "a"},
		{"everything goes", para{"abc"}, 0, 3, "", ""},
		{"a check box stays", para{"a", box{caption: "x"}, "b"}, 0, 6, "new", "new☐x"},
		{"only a check box", para{box{caption: "x"}}, 0, 4, "new", "new☐x"},
		{"markup", para{"a"}, 0, 1, `<&>"]]>`, `<&>"]]>`},
		{"a long record", para{"a"}, 1, 1, strings.Repeat("가", 3000), "a" + strings.Repeat("가", 3000)},
	} {
		t.Run(test.name, func(t *testing.T) {
			inBothFormats(t, []para{{"first"}, test.p}, func(t *testing.T, d *hwp.Document) {
				ok(t, d.Paragraphs()[1].Replace(test.start, test.end, test.text))
				saved := reopen(t, d).Paragraphs()
				equal(t, "text", saved[1].Text(), test.want)
				equal(t, "stored lines", []int{saved[0].Lines(), saved[1].Lines()}, []int{1, 0})
			})
		})
	}
}

func TestReplaceRefusesBadRanges(t *testing.T) {
	inBothFormats(t, []para{{"가", box{caption: "ab"}}}, func(t *testing.T, d *hwp.Document) {
		before := bytesOf(t, d)
		for _, r := range [][2]int{{-1, 0}, {3, 0}, {0, 9}, {1, 3}, {0, 2}, {6, 8}} {
			if d.Paragraphs()[0].Replace(r[0], r[1], "x") == nil {
				t.Errorf("Replace(%d, %d) succeeded", r[0], r[1])
			}
		}
		equal(t, "unchanged", bytes.Equal(bytesOf(t, d), before), true)
	})
}

func TestReplaceKeepsControlsAndShapes(t *testing.T) {
	inBothFormats(t, []para{{"a", run{"bc", bold}, grid(1, "cell"), "de"}}, func(t *testing.T, d *hwp.Document) {
		p := d.Paragraphs()[0]
		ok(t, p.Replace(2, 4, "XY"))
		equal(t, "places", texts(d), "p0=abXYe t0:A1=cell")
		equal(t, "bold", []bool{p.ShapeAt(0).Bold, p.ShapeAt(3).Bold, p.ShapeAt(4).Bold}, []bool{false, true, false})
	})
}

func TestInsertionStaysOutsideFields(t *testing.T) {
	inBothFormats(t, []para{clickHere("f", "guide"), {fieldBegin{}, fieldEnd{}}}, func(t *testing.T, d *hwp.Document) {
		p := d.Paragraphs()[0]
		ok(t, p.Replace(5, 5, ")"))
		ok(t, p.Replace(0, 0, "("))
		ok(t, d.Paragraphs()[1].Replace(0, 0, "beside"))
		fields := d.Fields()
		equal(t, "fields", []any{fields[0].Text(), fields[0].Filled(), fields[1].Text()}, []any{"guide", false, ""})
		equal(t, "italic", p.ShapeAt(0).Italic || p.ShapeAt(6).Italic, false)
	})
}

func TestInsertionFollowsTheSectionDefinition(t *testing.T) {
	inBothFormats(t, []para{{"text"}}, func(t *testing.T, d *hwp.Document) {
		ok(t, d.Paragraphs()[0].Replace(0, 0, "@"))
		saved := section(t, d)
		if d.Format() == hwp.HWP {
			saved = records(saved)[1][4:]
		}
		definition := bytes.Index(saved, []byte(either(d.Format() == hwp.HWP, "dces", "secPr")))
		equal(t, "order", definition >= 0 && definition < bytes.IndexByte(saved, '@'), true)
	})
}

func TestSetText(t *testing.T) {
	for _, test := range []struct {
		name       string
		paras      []para
		text, want string
	}{
		{"empty cell", []para{{}}, "값", "t0:A1=값"},
		{"more lines", []para{{"old"}}, "a\n\r\nc", "t0:A1=a\n\nc"},
		{"fewer lines", []para{{"a"}, {"b"}, {"c"}}, "x", "t0:A1=x"},
		{"cleared", []para{{"a"}, {"b"}}, "", "t0:A1="},
		{"a nested table survives", []para{{"a"}, {"b"}, {"c", grid(1, "in")}, {"d"}}, "x", "t0:A1=x\n t1:A1=in"},
		{"a new line does not copy the table", []para{{grid(1, "in")}}, "a\nb", "t0:A1=a\nb t1:A1=in"},
	} {
		t.Run(test.name, func(t *testing.T) {
			inBothFormats(t, []para{{oneCell(cell{paras: test.paras})}}, func(t *testing.T, d *hwp.Document) {
				ok(t, cellAt(t, d, "t0:A1").SetText(test.text))
				equal(t, "places", texts(d), "p0= "+test.want)
			})
		})
	}
}

func TestRemovedParagraphCannotBeEdited(t *testing.T) {
	inBothFormats(t, []para{{oneCell(cell{paras: []para{{"a"}, {"b"}}})}}, func(t *testing.T, d *hwp.Document) {
		c := cellAt(t, d, "t0:A1")
		second := c.Paragraphs()[1]
		ok(t, c.SetText("x"))
		equal(t, "refused", second.Replace(0, 0, "lost") != nil, true)
	})
}

func TestSetTextFillsAFieldThatItOverwrites(t *testing.T) {
	inBothFormats(t, []para{{oneCell(cell{paras: []para{clickHere("f", "guide")}})}}, func(t *testing.T, d *hwp.Document) {
		ok(t, cellAt(t, d, "t0:A1").SetText("value"))
		f := d.Fields()[0]
		equal(t, "field", []any{f.Text(), f.Filled(), f.Paragraph().ShapeAt(0).Italic}, []any{"value", true, false})
	})
}

func TestSqueezingEndsOnlyWhenTextWillNotFit(t *testing.T) {
	inBothFormats(t, []para{{oneCell(cell{squeeze: true, paras: []para{{}}})}}, func(t *testing.T, d *hwp.Document) {
		c, host := cellAt(t, d, "t0:A1"), d.Paragraphs()[0]
		ok(t, c.SetText("짧은 값"))
		equal(t, "squeezed, host's lines", []any{c.Squeezed(), host.Lines()}, []any{true, 1})
		ok(t, c.Paragraphs()[0].Replace(0, 0, strings.Repeat("긴", 30)))
		equal(t, "squeezed, host's lines", []any{c.Squeezed(), host.Lines()}, []any{false, 0})
	})
}

func TestFill(t *testing.T) {
	body := []para{slices.Concat(para{"["}, clickHere("a", "안내"), para{"|"}, clickHere("b", "둘째"), para{run{"]", bold}})}
	inBothFormats(t, body, func(t *testing.T, d *hwp.Document) {
		p, f := d.Paragraphs()[0], d.Fields()[0]
		for _, value := range []string{"안내보다 긴 값", "x\ny", ""} {
			ok(t, f.Fill(value))
			saved := reopen(t, d).Fields()
			equal(t, "text", p.Text(), "["+value+"|둘째]")
			equal(t, "fields", []any{saved[0].Text(), saved[0].Filled(), saved[1].Text()}, []any{value, value != "", "둘째"})
			equal(t, "shapes", []bool{p.ShapeAt(1).Italic, p.ShapeAt(len(p.Text())).Bold}, []bool{false, true})
		}
	})
}

func TestFillAcrossParagraphs(t *testing.T) {
	body := []para{
		{"<", fieldBegin{}, "one"}, {"two"}, {"three", fieldEnd{}, ">"},
		{fieldBegin{}, "four"}, {grid(1, "kept"), fieldEnd{}},
	}
	inBothFormats(t, body, func(t *testing.T, d *hwp.Document) {
		fields := d.Fields()
		equal(t, "text", fields[0].Text(), "one\ntwo\nthree")
		ok(t, fields[0].Fill("1"))
		ok(t, fields[1].Fill("2"))
		equal(t, "places", texts(d), "p0=<1 p1= p2=> p3=2 p4= t0:A1=kept")
		equal(t, "texts", []string{fields[0].Text(), fields[1].Text()}, []string{"1", "2\n"})
	})
}

func TestFillRefusesAFieldWithoutEnd(t *testing.T) {
	inBothFormats(t, []para{{fieldBegin{}, "the rest"}}, func(t *testing.T, d *hwp.Document) {
		equal(t, "refused", d.Fields()[0].Fill("x") != nil, true)
	})
}

func TestCheckBoxes(t *testing.T) {
	body := []para{{box{caption: "a"}, box{"b", "g", true}}, {box{"c", "g", false}, box{"d", "other", true}}}
	inBothFormats(t, body, func(t *testing.T, d *hwp.Document) {
		ok(t, d.Paragraphs()[0].Boxes()[0].Set(true))
		ok(t, d.Paragraphs()[1].Boxes()[0].Set(true))
		equal(t, "places", texts(d), "p0=☑a☐b p1=☑c☑d")
	})
}

func TestWithShape(t *testing.T) {
	inBothFormats(t, []para{{run{"red", redItalic}}, {}, {}}, func(t *testing.T, d *hwp.Document) {
		p := d.Paragraphs()
		original := p[0].ShapeAt(0)
		want := original
		want.Color, want.Italic, want.Bold, want.Underline = hwp.Color{B: 200}, false, true, true
		want.Size, want.Ratio, want.Spacing = 850, 90, -5
		ok(t, p[0].Replace(3, 3, "new", hwp.WithShape(want)))
		ok(t, p[1].Replace(0, 0, "again", hwp.WithShape(want)))
		got := reopen(t, d).Paragraphs()[0].ShapeAt(3)
		equal(t, "shape", []any{got.Color, got.Italic, got.Bold, got.Underline, got.Size, got.Ratio, got.Spacing},
			[]any{want.Color, false, true, true, 850, 90, -5})
		equal(t, "reused shape", p[1].ShapeAt(0), got)
		equal(t, "old text's shape", p[0].ShapeAt(0), original)

		got.Color, got.Italic, got.Bold, got.Underline = original.Color, true, false, false
		got.Size, got.Ratio, got.Spacing = 1000, 100, 0
		ok(t, p[2].Replace(0, 0, "back", hwp.WithShape(got)))
		equal(t, "shape changed back", p[2].ShapeAt(0), original)
		equal(t, "zero shape refused", p[2].Replace(0, 0, "x", hwp.WithShape(hwp.CharShape{})) != nil, true)
	})
}

func TestCloneRow(t *testing.T) {
	inBothFormats(t, []para{{merged()}}, func(t *testing.T, d *hwp.Document) {
		table, wide := d.Tables()[0], cellAt(t, d, "t0:A3")
		ok(t, table.CloneRow(1, 1))
		ok(t, table.CloneRow(0, 1))
		ok(t, table.At(1, 1).SetText("copy"))
		equal(t, "places", texts(d), "p0= t0:A1=tall t0:B1=a t0:C1=b t0:B2=copy t0:C2=b t0:B3=c t0:C3=d t0:B4=c t0:C4=d t0:A5=wide")
		tall := table.At(3, 0)
		equal(t, "tall cell", []int{tall.RowSpan(), tall.Height()}, []int{4, 4 * cellHeight})
		equal(t, "old pointer", wide == table.At(4, 2) && wide.Address() == "t0:A5", true)
		equal(t, "names", []string{table.At(0, 1).Name(), table.At(1, 1).Name()}, []string{"first", ""})
		equal(t, "shaded cells", shaded(table), []string{"tall", "c", "d", "c", "d"})
		equal(t, "stored lines", []int{table.Host().Lines(), table.At(1, 2).Paragraphs()[0].Lines(), wide.Paragraphs()[0].Lines()}, []int{0, 0, 1})
	})
}

func TestManyCopiesOfARowEqualOneAtATime(t *testing.T) {
	for _, format := range []hwp.Format{hwp.HWP, hwp.HWPX} {
		once, singly := parse(t, build(format, everything()...)), parse(t, build(format, everything()...))
		for row := range 3 {
			ok(t, once.Tables()[0].CloneRow(row, 3))
			for n := range 3 {
				ok(t, singly.Tables()[0].CloneRow(row+n, 1))
			}
			equal(t, "the same section", bytes.Equal(section(t, once), section(t, singly)), true)
		}
		equal(t, "no copies refused", once.Tables()[0].CloneRow(0, 0) != nil, true)
	}
}

func TestCloneRowCopiesControls(t *testing.T) {
	content := []para{clickHere("f", "guide"), {bookmark{}, grid(1, "in"), textBox{{"box"}}, box{"r", "g", true}}}
	inBothFormats(t, []para{{oneCell(cell{paras: content})}, {grid(1, "later")}}, func(t *testing.T, d *hwp.Document) {
		later := d.Tables()[2]
		ok(t, d.Tables()[0].CloneRow(0, 1))
		ok(t, d.Fields()[1].Fill("value"))
		ok(t, cellAt(t, d, "t2:A1").SetText("changed"))
		equal(t, "places", texts(d), "p0= t0:A1=guide\n☑r t1:A1=in p1=box t0:A2=value\n☐r t2:A1=changed p2=box p3= t3:A1=later")
		equal(t, "later table", later.Index(), 3)
		mark := either(d.Format() == hwp.HWP, "mkob", "<hp:bookmark")
		equal(t, "bookmarks", bytes.Count(section(t, d), []byte(mark)), either(d.Format() == hwp.HWP, 2, 1)) // code and header
		fresh := either(d.Format() == hwp.HWP, string(pack(1<<30+1)), `"1073741825"`)
		equal(t, "uses of the field's new id", bytes.Count(section(t, d), []byte(fresh)), either(d.Format() == hwp.HWP, 1, 2))
	})
}

func TestCloneRowRefusals(t *testing.T) {
	interlocked := table{rows: 2, cols: 1, cells: []cell{{extraRows: 1, paras: []para{{}}}}}
	holed := table{rows: 1, cols: 2, cells: []cell{{paras: []para{{}}}}}
	inBothFormats(t, []para{{interlocked, holed, grid(1, "a")}}, func(t *testing.T, d *hwp.Document) {
		tables := d.Tables()
		for i, err := range []error{tables[0].CloneRow(0, 1), tables[1].CloneRow(0, 1), tables[2].CloneRow(1, 1), tables[2].CloneRow(-1, 1)} {
			if err == nil {
				t.Errorf("clone %d succeeded", i)
			}
		}
	})
}

func TestSetSplits(t *testing.T) {
	inline := grid(1, "a")
	inline.inline = true
	body := []para{{grid(1, "a")}, {inline}, {"text", inline}, {inline, inline}, {oneCell(cell{paras: []para{{inline}}})}}
	inBothFormats(t, body, func(t *testing.T, d *hwp.Document) {
		var splits []bool
		for _, table := range d.Tables() {
			ok(t, table.SetSplits())
			splits = append(splits, table.Splits())
		}
		equal(t, "splits", splits, []bool{true, true, false, false, false, true, false})
	})
}

func TestPreviewIsRefreshed(t *testing.T) {
	inBothFormats(t, []para{{"제목"}, {grid(2, "이름", "")}, {}}, func(t *testing.T, d *hwp.Document) {
		preview := func() string {
			if d.Format() == hwp.HWPX {
				return string(content(t, bytesOf(t, d), "Preview/PrvText.txt"))
			}
			var text []rune
			for unit := range slices.Chunk(stored(t, bytesOf(t, d))["PrvText"], 2) {
				text = append(text, rune(le.Uint16(unit)))
			}
			return string(text)
		}
		equal(t, "unedited", preview(), "old preview")
		ok(t, cellAt(t, d, "t0:B1").SetText("값"))
		equal(t, "edited", preview(), "제목\r\n<이름><값>\r\n\r\n\r\n")
		ok(t, d.Paragraphs()[2].Replace(0, 0, strings.Repeat("가", 2000)))
		equal(t, "length", len([]rune(preview())), 1023)
	})
}

func TestSaveAndOpen(t *testing.T) {
	inBothFormats(t, []para{{"old"}}, func(t *testing.T, d *hwp.Document) {
		path := filepath.Join(t.TempDir(), "문서.doc")
		ok(t, d.Paragraphs()[0].Replace(0, 3, "new"))
		ok(t, d.Save(path))
		saved, err := hwp.Open(path)
		ok(t, err)
		equal(t, "saved", []any{saved.Format(), texts(saved)}, []any{d.Format(), "p0=new"})
		_, err = hwp.Open(path + ".missing")
		equal(t, "missing file", os.IsNotExist(err), true)
	})
}

func TestMimetypeIsWrittenFirstAndStored(t *testing.T) {
	d := parse(t, build(hwp.HWPX, para{"a"})) // which has it last and deflated
	ok(t, d.Paragraphs()[0].Replace(0, 1, "b"))
	const nameOffset, want = 30, "mimetypeapplication/hwp+zip"
	equal(t, "start", string(bytesOf(t, d)[nameOffset:][:len(want)]), want)
}

func TestClean(t *testing.T) {
	clean, dropped := hwp.Clean("a\r\nb\rc\t\x00\x1F\uFFFE\xFF\uFFFD😀")
	equal(t, "text", clean, "a\nb\nc\t\uFFFD😀")
	equal(t, "dropped", dropped, []rune{0, 0x1F, 0xFFFE, 0xFFFD})
}
