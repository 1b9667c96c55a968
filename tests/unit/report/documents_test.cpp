#include "report/documents.hpp"

#include <gmock/gmock.h>

#include "support/reports.hpp"

namespace skyproof::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Junit, CountsNewCheckpointsAsFailuresAndLeadsWithTheCause) {
    const std::string xml = toJunit(test::madeUpReport(5));
    EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="skyproof.coast" tests="5" failures="2" errors="1")"));
    EXPECT_THAT(xml, HasSubstr(R"(<failure type="fail" message="Oak.m2 #4411 moved 3.2 yards">worst window 0.78)"));
    EXPECT_THAT(xml, HasSubstr(R"(<failure type="new")"));
}

TEST(Junit, AttachesAFailuresHeatMapByItsPathFromTheWorkingFolder) {
    Report report = test::madeUpReport(1);
    Checkpoint& checkpoint = report.checkpoints.front();
    checkpoint.capture = "captures/a.png";
    checkpoint.heatMap = "diffs/a.png";
    EXPECT_THAT(toJunit(report, "out"), Not(HasSubstr("ATTACHMENT")));

    checkpoint.status = Status::Fail;
    for (const auto& folder : {std::filesystem::path("out"), std::filesystem::absolute("out")})
        EXPECT_THAT(toJunit(report, folder), HasSubstr("<system-out>[[ATTACHMENT|out/diffs/a.png]]\n"));

    checkpoint.status = Status::New;
    checkpoint.heatMap.clear();
    EXPECT_THAT(toJunit(report, "out"), HasSubstr("[[ATTACHMENT|out/captures/a.png]]"));
}

TEST(Junit, KeepsTextAsText) {
    const std::string xml = toJunit(test::madeUpReport(4));
    EXPECT_THAT(xml,
                HasSubstr("&lt;/script&gt;&lt;!--&lt;img src=x onerror=alert(1)&gt; &amp; &quot;quotes&quot; ]]&gt;"));
    EXPECT_THAT(xml, HasSubstr("\uFFFD \uFFFDlwynn 森"));
    EXPECT_THAT(xml, Not(testing::AnyOf(HasSubstr("<img"), HasSubstr("\x01"), HasSubstr("\xC9"))));
}

TEST(Documents, AnInterruptedRunIsNeverGreen) {
    Report report = test::madeUpReport(1);
    report.status = RunStatus::Incomplete;
    EXPECT_THAT(toJunit(report), HasSubstr(R"(tests="2" failures="0" errors="1")"));
    EXPECT_THAT(toSummary(report), HasSubstr("interrupted"));
}

TEST(Summary, ListsFailuresFirstWithTextThatCannotBeMarkup) {
    const std::string summary = toSummary(test::madeUpReport(4));
    EXPECT_THAT(summary, HasSubstr("3 of 4 did not pass"));
    EXPECT_THAT(summary,
                HasSubstr("| `view3` | error |  |  | `</script><!--<img src=x onerror=alert(1)> & \"quotes\" ]]> "
                          "¦ 'tick' @team \uFFFD \uFFFDlwynn 森` |\n"
                          "| `view1` | fail | 0.0110 | 0.78 | `Oak.m2 #4411 moved 3.2 yards` |\n"
                          "| `view2` | new |"));
    EXPECT_THAT(summary, HasSubstr("skyproof approve"));
}

TEST(Summary, FitsAPullRequestWhateverTheRun) {
    Report report = test::madeUpReport(500);
    for (Checkpoint& checkpoint : report.checkpoints) checkpoint.messages = {std::string(5000, '|')};
    const std::string summary = toSummary(report);
    EXPECT_LT(summary.size(), 65'536U);
    EXPECT_THAT(summary, HasSubstr("report.html has 345 more"));
}

TEST(ReportPage, HoldsNoMarkupOfTheUsersAndNoAddressOnANetwork) {
    const std::string page = toHtml(test::madeUpReport(4));
    EXPECT_THAT(page,
                Not(testing::AnyOf(HasSubstr("<img"), HasSubstr("<!--"), HasSubstr("https:"), HasSubstr("\xC9"))));
    EXPECT_THAT(page, HasSubstr("\\u003c/script>"));
}

}  // namespace
}  // namespace skyproof::report
