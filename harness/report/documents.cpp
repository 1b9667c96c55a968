#include "report/documents.hpp"

#include "files/files.hpp"

namespace skyproof::report {

void writeDocuments(const Report& report, const std::filesystem::path& folder) {
    const auto& [page, junit, summary] = kDocumentNames;
    files::write(folder / page, toHtml(report));
    files::write(folder / junit, toJunit(report, folder));
    files::write(folder / summary, toSummary(report));
}

}  // namespace skyproof::report
