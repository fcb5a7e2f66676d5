#include <algorithm>
#include <condition_variable>

#include <assay/output/table/table.hpp>
#include <assay/support/parallel.hpp>

namespace assay::output {

using serialization::JsonWriter;

void write_rows(std::size_t row_count,
                const std::function<void(std::size_t, std::string&)>& append_row, int thread_count,
                const support::Sink& sink) {
  constexpr std::size_t batch_size = 256;
  std::vector<std::string> buffers(thread_count);
  std::mutex mutex;
  std::condition_variable batch_written;
  std::size_t next_batch = 0;
  bool has_failed = false;
  support::for_each_index(
      (row_count + batch_size - 1) / batch_size, thread_count, [&](std::size_t batch, int thread) {
        auto text = std::move(buffers[thread]);
        text.clear();
        std::unique_lock lock(mutex, std::defer_lock);
        try {
          for (auto row = batch * batch_size; row < std::min(row_count, (batch + 1) * batch_size);
               ++row)
            append_row(row, text);
          lock.lock();
          batch_written.wait(lock, [&] { return has_failed || next_batch == batch; });
          if (!has_failed) sink(text);
        } catch (...) {
          if (!lock.owns_lock()) lock.lock();
          has_failed = true;
          batch_written.notify_all();
          throw;
        }
        ++next_batch;
        batch_written.notify_all();
        buffers[thread] = std::move(text);
      });
}

void write_json_rows(JsonWriter& json, std::size_t row_count,
                     const std::function<void(std::size_t, JsonWriter&)>& write_row,
                     int thread_count, const support::Sink& sink) {
  json.begin_array(serialization::JsonLayout::indented);
  json.flush(sink);
  const auto append_row = [&](std::size_t index, std::string& text) {
    JsonWriter row_json(text, json, index);
    write_row(index, row_json);
  };
  write_rows(row_count, append_row, thread_count, sink);
  if (row_count > 0) json.mark_non_empty();
  json.end_array();
}

}  // namespace assay::output
