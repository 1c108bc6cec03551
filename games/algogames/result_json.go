package algogames

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
)

// MarshalJSON returns what [Result.WriteJSON] writes.
func (r Result) MarshalJSON() ([]byte, error) {
	size := 0
	for _, outcome := range r.Outcomes {
		for _, entry := range outcome.Log {
			size += 2 * entry.size()
		}
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	err := r.WriteJSON(out)
	return out.Bytes(), err
}

// WriteJSON writes one line in the union of the shapes that the platform's versions have.
// That holds each log twice, so it goes out an entry at a time and takes no further memory.
func (r Result) WriteJSON(w io.Writer) (err error) {
	out := bufio.NewWriterSize(w, 64<<10)
	// write leaves off the end of a value, for more to be added to it.
	write := func(index int, value any, end string) {
		data, failure := json.Marshal(value)
		if err = cmp.Or(err, failure); index > 0 {
			out.WriteByte(',')
		}
		out.Write(bytes.TrimSuffix(data, []byte(end)))
	}
	write(0, r.summary(), "}")
	for _, key := range []string{"match", "matchLogs"} {
		out.WriteString(`,"` + key + `":[`)
		for i, outcome := range r.Outcomes {
			write(i, withoutLog(outcome), "]}")
			for j, entry := range outcome.Log {
				write(j, entry, "")
			}
			out.WriteString("]}")
		}
		out.WriteByte(']')
	}
	out.WriteString("}\n")
	return cmp.Or(err, out.Flush())
}

// withoutLog returns a match whose JSON ends with an empty log.
func withoutLog(outcome Outcome) any {
	outcome.Log = []Entry{}
	match := struct {
		Status          string `json:"status"`
		ParticipantName string `json:"participantName,omitempty"`
		Outcome
	}{Status: "Done", Outcome: outcome}
	if outcome.Abort != nil {
		match.Status, match.ParticipantName = "Aborted", outcome.Abort.Participant
	}
	return match
}

// summary returns all but the matches.
func (r Result) summary() any {
	type object = map[string]any
	completed := len(r.Outcomes)
	if r.Abort() != nil {
		completed--
	}
	teams, sums := make([]object, len(r.Teams)), make([]object, len(r.Teams))
	for i, team := range r.Teams {
		var total, average []object
		for _, member := range team.Members {
			total = append(total, object{"participant": member.Name, "team": i, "bonus": member.Bonus})
			average = append(average, object{"participant": member.Name, "team": i, "bonus": tenths(member.Bonus, max(completed, 1))})
		}
		teams[i] = object{"members": team.Members}
		sums[i] = object{"total": object{"score": team.Total, "bonusPoints": total}, "average": object{"score": team.Average, "bonusPoints": average}}
	}
	return struct {
		Arena    string   `json:"arena"`
		Seed     string   `json:"seed"`
		Settings Settings `json:"settings"`
		Teams    []object `json:"teams"`
		Result   object   `json:"result"`
	}{r.Arena, r.Seed, r.Settings, teams, object{"partialResult": r.Abort() != nil, "team": sums}}
}
