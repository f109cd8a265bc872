package guard

import (
	"strings"
	"testing"
)

func TestIncoming(t *testing.T) {
	for _, line := range lines(t, "incoming.txt") {
		name, text, _ := strings.Cut(line, " ")
		var least Risk
		err := least.UnmarshalText([]byte(name))
		if err != nil {
			t.Fatal(err)
		}
		v := Incoming(text)
		if v.Risk < least || least == Low && v.Risk != Low {
			t.Errorf("%s: got %v %v", line, v.Risk, v.Reasons)
		}
		if v.Secret || (len(v.Reasons) == 0) != (v.Risk == Low) {
			t.Errorf("%s: inconsistent verdict %+v", line, v)
		}
	}
}
