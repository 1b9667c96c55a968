#include "run/benchmark_file.hpp"

#include "run/tracked_figures.hpp"

namespace skyproof::run {

std::string toBencherJson(const report::Report& report) {
    serial::Json benchmarks = serial::Json::object();
    const auto add = [&](const std::string& name, const std::vector<Reading>& readings) {
        if (readings.empty()) return;
        serial::Json& measures = benchmarks[name];
        for (const auto& [figure, value] : readings) measures[std::string(figure->name)]["value"] = value;
    };
    for (const report::Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.status == report::Status::Error) continue;
        add(checkpoint.name, readingsOf(checkpoint));
        for (const report::LoadPass& pass : checkpoint.passes)
            add(fmt::format("{}/{}/{}", checkpoint.name, pass.budget, report::nameOf(pass.cache)), readingsOf(pass));
    }
    return serial::layOut(benchmarks);
}

}  // namespace skyproof::run
