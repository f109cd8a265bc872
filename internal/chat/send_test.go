package chat

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/sketch"
	"github.com/seogi/seogi/internal/store/storetest"
)

// oneOffice is for what does not depend on the database.
func oneOffice(t *testing.T) *office {
	return newOffice(t, storetest.Open(t, storetest.SQLite(t)))
}

func TestServerEnforcesTheGuard(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx, risky := t.Context(), Draft{Text: withAccount}
		receipt := must(o.Check(ctx, o.kim, risky)).Receipt
		for what, c := range map[string]Choice{
			"unchecked":                   {Action: Plain},
			"as if it were clear":         {Action: Plain, Receipt: receipt},
			"without seeing the verdict":  {Action: Anyway},
			"with a damaged receipt":      {Action: Anyway, Receipt: receipt[4:]},
			"with another user's receipt": {Action: Anyway, Receipt: must(o.Check(ctx, o.lee, risky)).Receipt},
			"with another text's receipt": {Action: Plain, Receipt: must(o.Check(ctx, o.kim, Draft{Text: "안녕"})).Receipt},
		} {
			want(t, what, errOf(o.Send(ctx, o.kim, o.room, risky, c)), refuse.Conflict)
		}
		swapped := minutes
		swapped.File = []byte(withAccount)
		_, err := o.Send(ctx, o.kim, o.room, swapped, Choice{Action: Plain, Receipt: must(o.Check(ctx, o.kim, minutes)).Receipt})
		want(t, "with another file's receipt", err, refuse.Conflict)
		if seen := o.seen(); len(seen) > 0 {
			t.Fatalf("%+v went out", seen)
		}

		once := Choice{Action: Anyway, Receipt: receipt, Key: "draft 1"}
		first, again := must(o.Send(ctx, o.kim, o.room, risky, once)), must(o.Send(ctx, o.kim, o.room, risky, once))
		if seen := o.seen(); first != again || len(seen) != 1 || seen[0].Text != withAccount {
			t.Errorf("sent anyway, and repeated, it gives %+v", seen)
		}
	})
}

func TestLowGoesStraightOut(t *testing.T) {
	o := oneOffice(t)
	const text = "제 번호는 010-1234-5678입니다"
	must(o.Send(t.Context(), o.kim, o.room, Draft{Text: text}, Choice{Action: Plain}))
	if m := o.last(); m.Content != (Content{Text: text}) || m.Author.Name != "김가나" {
		t.Errorf("got %+v", m)
	}
}

func TestSentMaskedHoldsNoNumber(t *testing.T) {
	o := oneOffice(t)
	o.opts.Scanner.OCR = reader(func() (string, error) { return "가나은행 " + accountNumber, nil })
	for what, c := range map[string]struct {
		draft   Draft
		masking Masking
	}{
		"text":          {Draft{Text: withAccount}, MaskText},
		"a file's name": {Draft{FileName: "계좌 " + accountNumber + ".txt", File: minutes.File}, MaskText},
		"a text file":   {Draft{FileName: "명단.csv", File: []byte("이름,계좌번호\n김가나," + accountNumber + "\n")}, MaskDocument},
		"a form":        {Draft{FileName: "신청서.hwpx", File: sketch.Form("| #계좌번호 | " + accountNumber + " |")}, MaskDocument},
		"an image":      {photo(), MaskImage},
	} {
		if v := must(o.Check(t.Context(), o.kim, c.draft)); v.Risk != guard.Medium || v.Masking != c.masking || len(v.Reasons) != 1 {
			t.Errorf("%s: the verdict is %+v", what, v)
		}
		id := must(o.send(c.draft, Masked))
		m := o.last()
		if !m.Masked || (m.File != nil) != (c.draft.File != nil && c.masking != MaskImage) {
			t.Fatalf("%s: got %+v", what, m)
		}
		sent := Draft{Text: m.Text}
		if m.File != nil {
			sent.FileName, sent.File = m.File.Name, o.fileOf(id)
		} else if !strings.Contains(m.Text, "110-***-******") {
			t.Errorf("%s: the text is %q", what, m.Text)
		}
		if v := must(o.Check(t.Context(), o.lee, sent)); !v.Clear() {
			t.Errorf("%s: what went out is still %+v", what, v)
		}
	}
}

func TestGuardThatFailsIsAWarning(t *testing.T) {
	o := oneOffice(t)
	o.opts.Scanner.OCR = reader(func() (string, error) { return "", errors.New("the engine is gone") })
	for what, d := range map[string]Draft{
		"an unread image":   photo(),
		"an unknown format": {FileName: "계약서.pdf", File: []byte("%PDF-1.7\n\x00\x01\x02\xff")},
		"a cut document":    {FileName: "신청서.hwpx", File: sketch.Form("안녕")[:300]},
	} {
		v := must(o.Check(t.Context(), o.kim, d))
		if v.Clear() || v.Unchecked[0].English == "" || v.Unchecked[0].Korean == "" {
			t.Errorf("%s: the verdict is %+v", what, v)
		}
		want(t, what, errOf(o.send(d, Plain)), refuse.Conflict)
		want(t, what+", masked", errOf(o.send(d, Masked)), refuse.Conflict)
		if id := must(o.send(d, Anyway)); !o.last().Unchecked || !bytes.Equal(o.fileOf(id), d.File) {
			t.Errorf("%s: sent anyway, it is %+v", what, o.last())
		}
	}
}

func TestSuspectMessageCarriesAWarning(t *testing.T) {
	o := oneOffice(t)
	o.opts.Scanner.OCR = reader(func() (string, error) { return scam, nil })
	for _, d := range []Draft{{Text: scam}, photo()} {
		must(o.send(d, Plain))
		if w := o.last().Warning; w == nil || w.Risk == guard.Low || len(w.Reasons) == 0 || w.Action == "" {
			t.Errorf("%q%s has the warning %+v", d.Text, d.FileName, w)
		}
	}
}

func TestBadDraftsAreRefused(t *testing.T) {
	o := oneOffice(t)
	for what, c := range map[string]struct {
		draft Draft
		kind  error
	}{
		"nothing":        {Draft{Text: " \n"}, refuse.Invalid},
		"not UTF-8":      {Draft{Text: "\xb0\xa1"}, refuse.Invalid},
		"a long text":    {Draft{Text: strings.Repeat("가", MaxText+1)}, refuse.TooLarge},
		"a large file":   {Draft{FileName: "a.txt", File: make([]byte, MaxFileSize+1)}, refuse.TooLarge},
		"an empty file":  {Draft{FileName: "a.txt"}, refuse.Invalid},
		"a missing name": {Draft{File: minutes.File}, refuse.Invalid},
	} {
		want(t, what, errOf(o.Send(t.Context(), o.kim, o.room, c.draft, Choice{Action: Plain})), c.kind)
	}
	want(t, "an unknown action", errOf(o.send(minutes, "")), refuse.Invalid)
}
