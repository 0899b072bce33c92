package pipeline

import (
	"github.com/robotsaudit/robotsaudit/audit/evidence"
	"github.com/robotsaudit/robotsaudit/audit/result"
	"github.com/robotsaudit/robotsaudit/audit/words"
)

// addEvidence returns the report with the register of waivers and the evidence on its period.
func (r *run) addEvidence(compared *result.Report) (*result.Report, error) {
	complete, err := r.addRegister(compared)
	if err != nil || r.store == nil {
		return complete, err
	}
	if !r.LeavesNews {
		if err := r.recordEvidence(complete); err != nil {
			return nil, err
		}
	}
	ledger, err := r.store.Ledger(complete.Period)
	if err != nil {
		return nil, err
	}
	complete.Trail = evidence.Count(ledger, evidence.Question{
		Period:  complete.Period,
		GroupBy: words.Visible(r.Config.GroupBy),
		Sites:   evidence.SelectionOf(&r.Config.Policy, complete),
		Now:     r.Now,
	})
	return complete, nil
}

// addRegister returns a copy of the report.
func (r *run) addRegister(compared *result.Report) (*result.Report, error) {
	var register evidence.Register
	var err error
	if r.store != nil {
		register, err = r.store.Register(compared.Since)
		if err != nil {
			return nil, err
		}
	}
	register = register.After(&r.Config.Policy, compared)
	complete := new(*compared)
	complete.Exceptions = register.During(compared, evidence.SelectionOf(&r.Config.Policy, compared))
	if r.store == nil || r.LeavesNews {
		return complete, nil
	}
	complete = register.Warn(complete)
	return complete, r.store.SaveRegister(register)
}

func (r *run) recordEvidence(report *result.Report) error {
	number, err := r.store.LastRunNumber()
	if err != nil {
		return err
	}
	current, err := r.store.CurrentSnapshots()
	if err != nil {
		return err
	}
	return r.store.RecordEvidence(evidence.Observe(current, number, &r.Config.Policy, report))
}
