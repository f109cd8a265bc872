package xmltree

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

const sample = `<?xml version="1.0"?><!-- <not/> --><a:root xmlns:a="urn:a">` +
	`<a:item subid="7" note='id="9" >' id = "4294967295" on="1">x&amp;&#x1F600;&#65;<![CDATA[<&>]]><!--c-->&bad;` + "\r\n" +
	`<deep/>tail</a:item ><empty /></a:root>` + "\n"

func mustParse(t *testing.T, text string) *Tree {
	t.Helper()
	tree, err := Parse([]byte(text), 100)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestLookUps(t *testing.T) {
	root := mustParse(t, sample).Root()
	item := root.Child("item")
	for i, pair := range [][2]any{
		{item.Prefix(), "a:"},
		{item.Int("id"), -1},
		{item.Attr("note"), `id="9" >`},
		{item.Attr("sub"), ""},
		{item.Bool("on"), true},
		{item.Text(), "x&😀A<&>&bad;\n"},
		{root.Find("deep").Parent(), item},
		{root.Child("deep").Child("any").Attr("any"), ""},
		{root.Find("not").Exists(), false},
	} {
		if pair[0] != pair[1] {
			t.Errorf("look-up %d = %#v, want %#v", i, pair[0], pair[1])
		}
	}
}

func TestWriterChangesOnlyWhatItIsTold(t *testing.T) {
	got := mustParse(t, sample).Rewrite(func(w *Writer, root Node) {
		w.Element(root, func(n Node) {
			if n.Is("item") {
				w.Element(n, w.Copy, IntAttr("id", 5), Attr{"note", "'"})
				return
			}
			w.Start(n, Attr{"new", "<"})
			w.Text("a<b")
			w.End(n)
		})
	})
	want := strings.NewReplacer("4294967295", "5", `id="9" >`, "&#39;", "<empty />", `<empty  new="&lt;">a&lt;b</empty>`).Replace(sample)
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"", "<a", "<a>", `<a b=">`, "<a></ab>", "</a>", "<a/><a/>", "<></>", "<a><!-- </a>", "<!DOCTYPE a><a/>", "<a>\xFF</a>"} {
		if _, err := Parse([]byte(text), 100); err == nil {
			t.Errorf("Parse(%q) succeeded", text)
		}
	}
	for _, text := range []string{strings.Repeat("<a>", maxDepth+1), "<a>" + strings.Repeat("<b/>", 1000)} {
		if _, err := Parse([]byte(text), 1000); !errors.Is(err, ErrTooLarge) {
			t.Errorf("Parse(%.20q) = %v, want ErrTooLarge", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		tree, err := Parse(data, 1000)
		if err != nil {
			return
		}
		rewrite := func(set ...Attr) []byte {
			return tree.Rewrite(func(w *Writer, root Node) {
				var write func(Node)
				write = func(n Node) { w.Element(n, write, set...) }
				write(root)
			})
		}
		if !bytes.Equal(rewrite(), data) {
			t.Error("rewriting changed the bytes")
		}
		if _, err := Parse(rewrite(Attr{"id", tree.Root().Text()}), 1000); err != nil {
			t.Errorf("after setting an attribute: %v", err)
		}
	})
}
