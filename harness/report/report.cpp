#include "report/report.hpp"

#include "report/report_shapes.hpp"
#include "serial/read.hpp"

namespace skyproof::report {

ReferenceCount countReferences(const Report& report) {
    ReferenceCount count;
    for (const Checkpoint& checkpoint : report.checkpoints) {
        if (checkpoint.reference) ++(checkpoint.reference->score ? count.compared : count.absent);
    }
    return count;
}

serial::Json jsonOf(const Report& report) {
    serial::Json json = serial::write(report);
    json["references"] = serial::write(countReferences(report));
    return json;
}

std::string toJson(const Report& report) {
    return serial::layOut(jsonOf(report));
}

Report readReport(const std::filesystem::path& file) {
    formats::JsonDocument document = serial::openStored(file, kReportVersion, "status");
    return serial::load<Report>(document, document.json());
}

}  // namespace skyproof::report
